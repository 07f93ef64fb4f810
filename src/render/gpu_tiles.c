#include "render/gpu_tiles.h"

#include <limits.h>

#include "base/memory.h"
#include "platform/system.h"

// A shortage of memory may pass, so after this many frames it tries for more again.
enum { FRAMES_TO_RETRY = 1024 };

// Holding

// Past this, tiles that the present frame does not need are dropped, the least recently used first.
// A software renderer keeps them in our own memory.
static size_t budget_bytes(void) {
    return (size_t)(gl_driver()->is_software ? 128 : 768) << 20;
}

// Unless it was needed in the frame given or since. Returns whether it was dropped.
static bool drop_oldest(GpuTiles *gpu, unsigned kept_from) {
    HeldPair *oldest = gpu->held;
    for (size_t i = 1; i < gpu->count; i++)
        if (gpu->held[i].last_frame < oldest->last_frame)
            oldest = &gpu->held[i];
    if (gpu->count == 0 || oldest->last_frame >= kept_from)
        return false;
    gpu->bytes -= tile_pair_bytes(&oldest->pair);
    tile_pair_free(&oldest->pair);
    *oldest = gpu->held[--gpu->count];
    return true;
}

static void make_room(GpuTiles *gpu) {
    // The last frame's may yet be wanted by this one, so they go only when memory is short.
    while (gpu->bytes > budget_bytes() && drop_oldest(gpu, gpu->frame - 1))
        continue;
    while (gpu->room > 0 && gpu->count >= gpu->room && drop_oldest(gpu, gpu->frame))
        continue;
}

bool gpu_tiles_give_way(GpuTiles *gpu) {
    size_t held = gpu->room > 0 && gpu->room < gpu->count ? gpu->room : gpu->count;
    if (held == 0 || gpu->room == 1)
        return false;
    gpu->room = held > 1 ? held * 3 / 4 : 1;
    while (gpu->count >= gpu->room)
        drop_oldest(gpu, UINT_MAX);
    return true;
}

// If it is held, it is kept for this frame. Else NULL.
static HeldPair *find(const GpuTiles *gpu, MapPair maps, TileId id) {
    for (size_t i = 0; i < gpu->count; i++) {
        HeldPair *held = &gpu->held[i];
        if (tile_same(held->pair.id, id) && map_pair_same(held->pair.maps, maps)) {
            held->last_frame = gpu->frame;
            return held;
        }
    }
    return NULL;
}

// Uploading

typedef struct {
    GpuTiles *gpu;
    Fetcher *fetcher;
    MapPair maps;
    bool must_wait; // for tiles that are not at hand
    Error *error;
} Bringing;

// Leaves NULL for a tile that is not at hand. Whether or not it succeeds, call let_go.
static bool take_tiles(const Bringing *b, MapPair maps, TileId id, const Tile *tiles[2]) {
    for (int i = 0; i < 2; i++) {
        TileKey key = {.map = i == 0 ? maps.before : maps.after, .id = id};
        tiles[i] = b->must_wait ? pyramid_acquire(b->fetcher->pyramid, key, b->error)
                                : fetcher_take(b->fetcher, key);
        if (b->must_wait && !tiles[i])
            return false;
    }
    return true;
}

static void let_go(const Bringing *b, const Tile *tiles[2], bool are_copied) {
    for (int i = 0; i < 2; i++) {
        if (tiles[i] && are_copied)
            pyramid_discard(b->fetcher->pyramid, tiles[i]);
        else if (tiles[i])
            pyramid_release(b->fetcher->pyramid, tiles[i]);
    }
}

static HeldPair *add_pair(const Bringing *b, TileId id, const Tile *const tiles[2]) {
    GpuTiles *gpu = b->gpu;
    make_room(gpu);
    if (!reserve(&gpu->held, &gpu->capacity, gpu->count + 1, sizeof(HeldPair), b->error))
        return NULL;
    HeldPair *held = &gpu->held[gpu->count];
    if (!tile_pair_upload(&held->pair, b->maps, id, tiles, b->error))
        return NULL;
    held->last_frame = gpu->frame;
    gpu->bytes += tile_pair_bytes(&held->pair);
    gpu->count++;
    return held;
}

// Leaves NULL if its tiles are not at hand.
static bool bring_maps(const Bringing *b, TileId id, HeldPair **held) {
    const Tile *tiles[2] = {0};
    bool ok = take_tiles(b, b->maps, id, tiles);
    if (tiles[0] && tiles[1]) {
        *held = add_pair(b, id, tiles);
        ok = *held != NULL;
    }
    let_go(b, tiles, *held && !b->gpu->wants_change); // which is about to need them
    return ok;
}

// `change` is one of the pair's.
static bool bring_change(const Bringing *b, TilePair *pair, TileChange *change, MapPair maps) {
    if (tile_change_is_of(change, maps))
        return true;
    GpuTiles *gpu = b->gpu;
    const Tile *tiles[2] = {0};
    bool ok = take_tiles(b, maps, pair->id, tiles);
    if (tiles[0] && tiles[1]) {
        gpu->bytes -= tile_pair_bytes(pair);
        ok = tile_change_upload(change, maps, tiles, b->error);
        gpu->bytes += tile_pair_bytes(pair);
    }
    let_go(b, tiles, false);
    return ok;
}

static bool bring_changes(const Bringing *b, TilePair *pair) {
    const GpuTiles *gpu = b->gpu;
    if (!bring_change(b, pair, &pair->change, gpu->compared))
        return false;
    return map_pair_is_empty(gpu->earlier) || bring_change(b, pair, &pair->earlier, gpu->earlier);
}

static bool is_whole(const GpuTiles *gpu, const TilePair *pair) {
    if (!gpu->wants_change)
        return pair->slopes != 0;
    if (!map_pair_is_empty(gpu->earlier) && !tile_change_is_of(&pair->earlier, gpu->earlier))
        return false;
    return tile_change_is_of(&pair->change, gpu->compared);
}

// Fills in a copy, whose handles stay good for this frame. Unless it must wait, it uploads nothing
// more once time is up.
static bool bring(const Bringing *b, TilePair *copy) {
    GpuTiles *gpu = b->gpu;
    HeldPair *held = find(gpu, b->maps, copy->id);
    if (held && is_whole(gpu, &held->pair)) {
        *copy = held->pair;
        return true;
    }
    if (!b->must_wait && gpu->has_uploaded && system_seconds() > gpu->uploads_until_s) {
        gpu->is_behind = true;
        return true;
    }
    if (!held && !bring_maps(b, copy->id, &held))
        return false;
    if (held && gpu->wants_change && !bring_changes(b, &held->pair))
        return false;
    if (held && is_whole(gpu, &held->pair)) {
        *copy = held->pair;
        gpu->has_uploaded = true;
    }
    return true;
}

// Assigning

// The index of a pair, which is added if it is new. Patches come in runs, so the search goes back.
static bool find_pair(GpuTiles *gpu, TileId id, size_t *index, Error *error) {
    for (size_t after = gpu->pair_count; after > 0; after--) {
        *index = after - 1;
        if (tile_same(gpu->pairs[*index].id, id))
            return true;
    }
    if (!reserve(&gpu->pairs, &gpu->pair_capacity, gpu->pair_count + 1, sizeof(TilePair), error))
        return false;
    *index = gpu->pair_count++;
    gpu->pairs[*index] = (TilePair){.id = id};
    return true;
}

static bool list_pairs(GpuTiles *gpu, const Lod *lod, int coarser, Error *error) {
    gpu->pair_count = 0;
    for (size_t i = 0; i < lod->count; i++) {
        const Patch *patch = &lod->patches[i];
        size_t index;
        if (!find_pair(gpu,
                       patch_tile(patch, min_int(patch->texture_level + coarser, patch->level)),
                       &index, error))
            return false;
        gpu->pair_of_patch[i] = (uint32_t)index;
    }
    return true;
}

// It ends at the patch's own level at the latest, whose tiles the choice of patches holds.
static bool fall_back(Bringing b, const Patch *patch, uint32_t *pair_of_patch) {
    GpuTiles *gpu = b.gpu;
    size_t index = *pair_of_patch;
    while (!is_whole(gpu, &gpu->pairs[index])) {
        int level = gpu->pairs[index].id.level;
        size_t known = gpu->pair_count;
        b.must_wait = level == patch->level;
        if (!b.must_wait && !find_pair(gpu, patch_tile(patch, level + 1), &index, b.error))
            return false;
        if ((b.must_wait || index >= known) && !bring(&b, &gpu->pairs[index]))
            return false;
    }
    *pair_of_patch = (uint32_t)index;
    return true;
}

static bool has_map(MapPair maps, int map) {
    return maps.before == map || maps.after == map;
}

void gpu_tiles_choose_maps(GpuTiles *gpu, const Pose *pose) {
    if (!has_map(gpu->maps, pose->maps[0]) || !has_map(gpu->maps, pose->maps[1]))
        gpu->maps = (MapPair){.before = pose->maps[0], .after = pose->maps[1]};
}

bool gpu_tiles_assign(GpuTiles *gpu, const Lod *lod, Fetcher *fetcher, const Quality *quality,
                      Error *error) {
    if (!reserve(&gpu->pair_of_patch, &gpu->patch_capacity, lod->count, sizeof(uint32_t), error))
        return false;
    for (int coarser = 0; coarser < MAX_LEVELS; coarser++) {
        if (!list_pairs(gpu, lod, coarser, error))
            return false;
        if (quality->most_tiles == 0 || 2 * gpu->pair_count <= quality->most_tiles)
            break;
    }
    gpu->is_behind = gpu->has_uploaded = false;
    Bringing b = {.gpu = gpu, .fetcher = fetcher, .maps = gpu->maps, .error = error};
    for (size_t i = 0; i < gpu->pair_count; i++)
        if (!bring(&b, &gpu->pairs[i]))
            return false;
    if (!quality->is_progressive)
        return true; // it is not drawn until nothing is missed
    for (size_t i = 0; i < lod->count; i++)
        if (!fall_back(b, &lod->patches[i], &gpu->pair_of_patch[i]))
            return false;
    return true;
}

bool gpu_tiles_prefetch(GpuTiles *gpu, Fetcher *fetcher, const Pose *pose, int map, Error *error) {
    if (has_map(gpu->maps, map) || gpu->room > 0)
        return true;
    MapPair step = {.before = map == pose->maps[1] + 1 ? map - 1 : map,
                    .after = map == pose->maps[0] - 1 ? map + 1 : map};
    Bringing b = {.gpu = gpu, .fetcher = fetcher, .maps = step, .error = error};
    for (size_t i = 0; i < gpu->pair_count; i++) {
        HeldPair *held = find(gpu, step, gpu->pairs[i].id);
        if (!held && system_seconds() < gpu->uploads_until_s &&
            !bring_maps(&b, gpu->pairs[i].id, &held))
            return false;
    }
    return true;
}

void gpu_tiles_end_frame(GpuTiles *gpu) {
    gpu->frame++;
    if (gpu->room > 0 && gpu->frame % FRAMES_TO_RETRY == 0)
        gpu->room += gpu->room / 4 + 1;
}

void gpu_tiles_free(GpuTiles *gpu) {
    for (size_t i = 0; i < gpu->count; i++)
        tile_pair_free(&gpu->held[i].pair);
    free(gpu->held);
    free(gpu->pairs);
    free(gpu->pair_of_patch);
    *gpu = (GpuTiles){0};
}
