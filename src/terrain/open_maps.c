// The cache is set-associative, like a processor's: a tile can only be in the few slots that its
// hash names, and takes the least recently used of them. A slot is pinned while its tile is made or
// copied, which is done outside the lock. Others who want a tile that is being made wait for it.
#include "terrain/open_maps.h"

#include "base/memory.h"
#include "platform/threads.h"

enum { TILE_SIDE = 128, WAYS = 8 };

typedef enum { SLOT_EMPTY, SLOT_FILLING, SLOT_FILLED, SLOT_FAILED } SlotState;

typedef struct {
    SlotState state;
    int map;
    Region region;
    float *values;
    int pins;
    uint64_t last_used;
} Slot;

struct OpenMaps {
    Input *inputs;
    int count;
    Region grid;
    uint64_t voids[MAX_MAPS];

    Lock lock; // of what follows
    Slot *slots;
    size_t set_count;
    uint64_t uses;
    bool has_failed; // a tile that failed stays void until that has been told
    Error failure;
};

OpenMaps *open_maps_create(Input *inputs, const Range *on_grid, int count, Region grid,
                           size_t cache_bytes, Error *error) {
    size_t set_count = cache_bytes / (WAYS * area_of(TILE_SIDE, TILE_SIDE) * sizeof(float));
    if (set_count == 0)
        set_count = 1;
    Slot *slots = allocate(set_count * WAYS, sizeof *slots, error);
    OpenMaps *maps = allocate(1, sizeof *maps, error);
    if (!slots || !maps) {
        free(slots);
        free(maps);
        return NULL;
    }
    *maps = (OpenMaps){.inputs = inputs,
                       .count = count,
                       .grid = grid,
                       .lock = LOCK_INITIALISER,
                       .slots = slots,
                       .set_count = set_count};
    for (int map = 0; map < count; map++)
        maps->voids[map] = on_grid[map].voids;
    return maps;
}

void open_maps_close(OpenMaps *maps) {
    if (!maps)
        return;
    for (size_t i = 0; i < maps->set_count * WAYS; i++)
        free(maps->slots[i].values);
    for (int map = 0; map < maps->count; map++)
        input_close(&maps->inputs[map]);
    free(maps->slots);
    free(maps->inputs);
    free(maps);
}

uint64_t open_maps_count_voids(const OpenMaps *maps, int map) {
    return maps->voids[map];
}

bool open_maps_read(const OpenMaps *maps, int map, Region region, float *out, Error *error) {
    return inputs_read(maps->inputs, map, region, out, NULL, error);
}

// The slot that has a tile, else the one to put it in. NULL if those are all pinned.
static Slot *find_slot(const OpenMaps *maps, int map, Region tile, bool *is_there) {
    uint64_t key = (uint64_t)map << 48 | (uint64_t)tile.row << 24 | (uint64_t)tile.col;
    uint64_t hash = key / TILE_SIDE * 0x9E3779B97F4A7C15U >> 32; // Fibonacci hashing
    Slot *set = maps->slots + hash % maps->set_count * WAYS;
    Slot *oldest = NULL;
    for (Slot *slot = set; slot < set + WAYS; slot++) {
        *is_there = slot->state != SLOT_EMPTY && slot->map == map && slot->region.col == tile.col &&
                    slot->region.row == tile.row;
        if (*is_there)
            return slot;
        if (slot->pins == 0 && (!oldest || slot->last_used < oldest->last_used))
            oldest = slot;
    }
    return oldest;
}

// Called with the lock held, which it lets go of meanwhile.
static void fill_slot(OpenMaps *maps, Slot *slot, int map, Region tile) {
    slot->state = SLOT_FILLING;
    slot->map = map;
    slot->region = tile;
    lock_release(&maps->lock);

    Error error;
    if (!slot->values)
        slot->values = allocate(area_of(TILE_SIDE, TILE_SIDE), sizeof *slot->values, &error);
    bool ok = slot->values && open_maps_read(maps, map, tile, slot->values, &error);

    lock_take(&maps->lock);
    slot->state = ok ? SLOT_FILLED : SLOT_FAILED;
    if (!ok && !maps->has_failed) {
        maps->has_failed = true;
        maps->failure = error;
    }
    lock_wake(&maps->lock);
}

// Returns the tile's slot, pinned, or NULL if it could not be read.
static Slot *pin_tile(OpenMaps *maps, int map, Region tile) {
    lock_take(&maps->lock);
    bool is_there;
    Slot *slot = find_slot(maps, map, tile, &is_there);
    while (!slot || slot->state == SLOT_FILLING) {
        lock_wait(&maps->lock);
        slot = find_slot(maps, map, tile, &is_there);
    }
    slot->pins++;
    slot->last_used = ++maps->uses;
    if (!is_there)
        fill_slot(maps, slot, map, tile);
    if (slot->state == SLOT_FAILED) {
        slot->pins--;
        slot = NULL;
    }
    lock_release(&maps->lock);
    return slot;
}

static void unpin(OpenMaps *maps, Slot *slot) {
    lock_take(&maps->lock);
    slot->pins--;
    lock_wake(&maps->lock);
    lock_release(&maps->lock);
}

// The whole tile that a sample is in.
static Region tile_at(const OpenMaps *maps, int col, int row) {
    Region tile = {col - col % TILE_SIDE, row - row % TILE_SIDE, TILE_SIDE, TILE_SIDE};
    return region_overlap(tile, maps->grid);
}

void open_maps_peek(OpenMaps *maps, int map, Region region, float *out) {
    fill_with_voids(out, region_samples(region));
    Blocks pieces = {.region = region, .cols = TILE_SIDE, .rows = TILE_SIDE};
    for (int i = 0; i < blocks_count(&pieces); i++) {
        Region piece = blocks_at(&pieces, i);
        Slot *slot = pin_tile(maps, map, tile_at(maps, piece.col, piece.row));
        if (!slot)
            continue;
        region_paste(slot->region, slot->values, region, out);
        unpin(maps, slot);
    }
}

bool open_maps_check(OpenMaps *maps, Error *error) {
    lock_take(&maps->lock);
    bool has_failed = maps->has_failed;
    if (has_failed) {
        *error = maps->failure;
        maps->has_failed = false;
        for (size_t i = 0; i < maps->set_count * WAYS; i++)
            if (maps->slots[i].state == SLOT_FAILED)
                maps->slots[i].state = SLOT_EMPTY;
    }
    lock_release(&maps->lock);
    return !has_failed;
}
