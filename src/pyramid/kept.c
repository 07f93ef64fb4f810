// A map's level is laid out as its planes, one after another, each with its rows in order.
#include "pyramid/kept.h"

#include "base/memory.h"
#include "platform/system.h"

static int count_levels(const Grid *grid) {
    int count = 1;
    while (PATCH_CELLS << (count - 1) < max_int(grid->cols, grid->rows) - 1)
        count++;
    return count;
}

bool kept_open(KeptLevels *kept, const Terrain *terrain, size_t memory_bytes, Error *error) {
    *kept = (KeptLevels){.grid = terrain->grid, .level_count = count_levels(&terrain->grid)};
    kept->first_level = kept->level_count;
    uint64_t total_bytes = 0;
    uint64_t file_bytes = 0;
    for (int level = kept->level_count - 1; level > 0; level--) {
        kept->levels[level].bytes_a_map = block_bytes(level_region(&kept->grid, level));
        uint64_t bytes = kept->levels[level].bytes_a_map * (uint64_t)terrain->map_count;
        total_bytes += bytes;
        if (total_bytes <= memory_bytes) {
            kept->levels[level].memory = allocate_large((size_t)bytes, 1, error);
            if (!kept->levels[level].memory)
                return false;
        } else if (level >= ALWAYS_KEPT_LEVEL) {
            kept->levels[level].file_offset = file_bytes;
            file_bytes += bytes;
        } else {
            break;
        }
        kept->first_level = level;
    }
    return file_bytes == 0 || scratch_open(&kept->file, error);
}

void kept_close(KeptLevels *kept) {
    for (int level = 0; level < MAX_LEVELS; level++)
        free(kept->levels[level].memory);
    scratch_close(&kept->file);
    *kept = (KeptLevels){0};
}

typedef enum { TO_BLOCK, FROM_BLOCK } Direction;

// One plane of a block, and its place in the level.
typedef struct {
    void *items;
    size_t item_size;
    Region region; // of the block
    Region moved;  // the part of that to copy, from its first item
    Region whole;  // of the level
} KeptPlane;

static bool move_bytes(const KeptLevels *kept, int level, uint64_t offset, uint8_t *bytes,
                       size_t size, Direction direction, Error *error) {
    uint8_t *memory = kept->levels[level].memory;
    offset += kept->levels[level].file_offset;
    if (!memory && direction == TO_BLOCK)
        return scratch_read(&kept->file, offset, bytes, size, error);
    if (!memory)
        return scratch_write(&kept->file, offset, bytes, size, error);
    if (direction == TO_BLOCK)
        memcpy(bytes, memory + offset, size);
    else
        memcpy(memory + offset, bytes, size);
    return true;
}

static bool move_block(const KeptLevels *kept, int map, const Block *block, Region moved,
                       Direction direction, Error *error) {
    Region region = block->region;
    Region whole = level_region(&kept->grid, block->level);
    const KeptPlane planes[] = {
        {block->heights, sizeof(float), region, moved, whole},
        {block->errors, sizeof(float), region, moved, whole},
        {block->east, sizeof(float), region, moved, whole},
        {block->south, sizeof(float), region, moved, whole},
        {block->means, sizeof(float), region, moved, whole},
        {block->voids, 1, region, moved, whole},
        {block->bounds, sizeof(Bounds), nodes_of(region), nodes_of(region), nodes_of(whole)},
    };
    uint64_t plane_start = (uint64_t)map * kept->levels[block->level].bytes_a_map;
    for (const KeptPlane *plane = planes; plane < planes + COUNT_OF(planes); plane++) {
        size_t size = plane->item_size;
        for (int row = 0; row < plane->moved.rows; row++) {
            uint64_t at = index_of(plane->region.col, plane->region.row + row, plane->whole.cols);
            uint8_t *bytes = (uint8_t *)plane->items + index_of(0, row, plane->region.cols) * size;
            if (!move_bytes(kept, block->level, plane_start + at * size, bytes,
                            (size_t)plane->moved.cols * size, direction, error))
                return false;
        }
        plane_start += (uint64_t)region_samples(plane->whole) * size;
    }
    return true;
}

bool kept_write(const KeptLevels *kept, int map, const Block *block, Error *error) {
    Region own = level_own_part(&kept->grid, block->level, block->region);
    return move_block(kept, map, block, own, FROM_BLOCK, error);
}

bool kept_read(const KeptLevels *kept, int map, int level, Region region, Block *block,
               Error *error) {
    if (!block_create(block, level, region, error))
        return false;
    return move_block(kept, map, block, region, TO_BLOCK, error);
}
