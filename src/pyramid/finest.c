// Level 0 of the pyramid: a map's own samples, with their slopes, and with voids filled.
#include "base/memory.h"
#include "formats/extremes.h"
#include "pyramid/block.h"
#include "terrain/regions.h"

// How far from a void the ground is sought that gives it its filler.
enum { FILL_REACH = 32 };

// A region of a map with a margin around it, as terrain_read gives it.
typedef struct {
    float *values;
    Region region;
} Surroundings;

static bool read_around(Surroundings *around, const Terrain *terrain, int map, Region region,
                        int margin, Error *error) {
    around->region = region_grown(region, margin);
    free(around->values);
    around->values = malloc(region_samples(around->region) * sizeof(float));
    if (!around->values)
        return fail_memory(error);
    return terrain_read(terrain, map, around->region, around->values, error);
}

static const float *sample_at(const Surroundings *around, int col, int row) {
    Region region = around->region;
    return around->values + region_index(region, col, row);
}

// As slope_among: a central difference, one-sided beside a NaN, and NaN in a void.
static inline float rise_between(float back, float here, float ahead) {
    float rise = (isnan(ahead) ? here : ahead) - (isnan(back) ? here : back);
    float share = isnan(ahead + back) ? 1 : 0.5F;
    return isnan(here) ? NAN : rise * share;
}

VECTORISED static void take_row(const Block *block, const Surroundings *around, const Grid *grid,
                                int row) {
    int cols = block->region.cols;
    ptrdiff_t down = around->region.cols;
    size_t start = index_of(0, row, cols);
    const float *here = sample_at(around, block->region.col, block->region.row + row);
    float *restrict east = block->east + start;
    float *restrict south = block->south + start;
    uint8_t *restrict voids = block->voids + start;
    float per_x = (float)(1 / grid->cell_x);
    float per_z = (float)(1 / grid->cell_z);
    memcpy(block->heights + start, here, (size_t)cols * sizeof *here);
    for (int col = 0; col < cols; col++)
        east[col] = rise_between(here[col - 1], here[col], here[col + 1]) * per_x;
    for (int col = 0; col < cols; col++)
        south[col] = rise_between(here[col - down], here[col], here[col + down]) * per_z;
    for (int col = 0; col < cols; col++)
        voids[col] = (bool)isnan(here[col]);
}

// Down each column first, which vectorises. `scratch` has room for three floats a column.
VECTORISED static void bound_nodes(const Block *block, int node_row, float *scratch) {
    int cols = block->region.cols;
    float *restrict low = scratch;
    float *restrict high = scratch + cols;
    float *restrict sum = high + cols; // NaN if there is a void
    for (int col = 0; col < cols; col++) {
        low[col] = INFINITY;
        high[col] = -INFINITY;
        sum[col] = 0;
    }
    int north = node_row * PATCH_CELLS;
    for (int row = north; row <= min_int(north + PATCH_CELLS, block->region.rows - 1); row++) {
        const float *heights = block->heights + index_of(0, row, cols);
        for (int col = 0; col < cols; col++) {
            low[col] = min_float(heights[col], low[col]);
            high[col] = max_float(heights[col], high[col]);
            sum[col] += 0 * heights[col];
        }
    }
    Bounds *node = block->bounds + index_of(0, node_row, nodes_of(block->region).cols);
    for (int west = 0; west < cols - 1; west += PATCH_CELLS) {
        Bounds bounds = {.low = INFINITY, .high = -INFINITY};
        float total = 0;
        for (int col = west; col <= min_int(west + PATCH_CELLS, cols - 1); col++) {
            bounds.low = min_float(low[col], bounds.low);
            bounds.high = max_float(high[col], bounds.high);
            total += sum[col];
        }
        bounds.covers =
            (bounds.low <= bounds.high ? COVERS_GROUND : 0) | (isnan(total) ? COVERS_VOID : 0);
        *node++ = bounds;
    }
}

// The width, up to FILL_REACH, of the widest patch that has vertices on this column or row.
static int widest_patch(int at, int samples) {
    int bits = (at == samples - 1 ? 0 : at * PATCH_CELLS) | FILL_REACH;
    return bits & -bits;
}

// The mean of the nearest ground that is found in eight directions, or NaN. So a coarse triangle
// with a corner in a void still fits the ground beside it. It depends on nothing but the samples
// around, so every block and every level agree on it, and their patches meet.
static float filler_at(const float *sample, ptrdiff_t down, int reach) {
    for (ptrdiff_t step = 1; step <= reach; step *= 2) {
        const float *above = sample - step * down;
        const float *below = sample + step * down;
        float sides = mean_of_valid(*above, *below, sample[-step], sample[step]);
        if (!isnan(sides))
            return sides;
        float corners = mean_of_valid(above[-step], above[step], below[-step], below[step]);
        if (!isnan(corners))
            return corners;
    }
    return NAN;
}

static void fill_voids(const Block *block, const Surroundings *around, const Terrain *terrain) {
    Region region = block->region;
    float lowest = (float)(terrain->lowest_m - terrain->base_m);
    bool has_ground = range_of(around->values, region_samples(around->region)).voids <
                      region_samples(around->region);
    float *height = block->heights;
    for (int row = region.row; row < region.row + region.rows; row++)
        for (int col = region.col; col < region.col + region.cols; col++, height++) {
            if (!isnan(*height))
                continue;
            int reach = min_int(widest_patch(col, terrain->grid.cols),
                                widest_patch(row, terrain->grid.rows));
            float filler = has_ground
                               ? filler_at(sample_at(around, col, row), around->region.cols, reach)
                               : NAN;
            *height = isnan(filler) ? lowest : filler;
        }
}

static bool derive_planes(const Block *block, const Surroundings *around, const Grid *grid,
                          Error *error) {
    float *scratch = allocate(3 * (size_t)block->region.cols, sizeof *scratch, error);
    if (!scratch)
        return false;
    for (int row = 0; row < block->region.rows; row++)
        take_row(block, around, grid, row);
    for (int row = 0; row < nodes_of(block->region).rows; row++)
        bound_nodes(block, row, scratch);
    free(scratch);
    return true;
}

// Only a block with voids pays for the wider margin.
static bool read_block(const Block *block, Surroundings *around, const Terrain *terrain, int map,
                       Error *error) {
    Region region = block->region;
    if (!read_around(around, terrain, map, region, 1, error))
        return false;
    if (!derive_planes(block, around, &terrain->grid, error))
        return false;
    if (!block_has_voids(block))
        return true;
    if (!read_around(around, terrain, map, region, FILL_REACH, error))
        return false;
    fill_voids(block, around, terrain);
    return true;
}

bool block_read(Block *block, const Terrain *terrain, int map, Region region, Error *error) {
    if (!block_create(block, 0, region, error))
        return false;
    Surroundings around = {0};
    bool ok = read_block(block, &around, terrain, map, error);
    free(around.values);
    return ok;
}
