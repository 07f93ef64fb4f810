#include "terrain/voids.h"

#include "base/memory.h"
#include "platform/threads.h"

enum { LANES = 32 };

// Separate running results for each lane let the compiler use vector instructions.
Range range_of(const float *values, size_t count) {
    float low[LANES], high[LANES];
    uint32_t voids[LANES] = {0};
    for (int lane = 0; lane < LANES; lane++) {
        low[lane] = INFINITY;
        high[lane] = -INFINITY;
    }
    for (size_t start = 0; start < count; start += LANES) {
        size_t lanes = count - start < LANES ? count - start : LANES;
        for (size_t lane = 0; lane < lanes; lane++) {
            low[lane] = min_float(values[start + lane], low[lane]);
            high[lane] = max_float(values[start + lane], high[lane]);
            voids[lane] += isnan(values[start + lane]) != 0;
        }
    }
    Range range = {INFINITY, -INFINITY, 0};
    for (int lane = 0; lane < LANES; lane++)
        range = (Range){min_float(low[lane], range.low), max_float(high[lane], range.high),
                        range.voids + voids[lane]};
    return range;
}

// The mean of the valid values in the 2x2 block at (col, row), or NaN.
static float block_mean(const float *values, int cols, int rows, int col, int row) {
    double sum = 0, count = 0;
    for (int r = row; r < min_int(row + 2, rows); r++)
        for (int c = col; c < min_int(col + 2, cols); c++)
            if (!isnan(values[index_of(c, r, cols)])) {
                sum += values[index_of(c, r, cols)];
                count++;
            }
    return count > 0 ? (float)(sum / count) : NAN;
}

// Fills each NaN from a half-size copy that was filled the same way. The filler continues the
// ground smoothly, so a coarse triangle with a corner in a void still fits the ground beside it.
static bool fill(float *values, int cols, int rows, Error *error) {
    if (range_of(values, area_of(cols, rows)).voids == 0 || (cols == 1 && rows == 1))
        return true;
    int half_cols = divide_up(cols, 2), half_rows = divide_up(rows, 2);
    float *half = allocate(area_of(half_cols, half_rows), sizeof *half, error);
    for (int row = 0; half && row < half_rows; row++)
        for (int col = 0; col < half_cols; col++)
            half[index_of(col, row, half_cols)] = block_mean(values, cols, rows, 2 * col, 2 * row);
    bool ok = half && fill(half, half_cols, half_rows, error);
    for (int row = 0; ok && row < rows; row++)
        for (int col = 0; col < cols; col++)
            if (isnan(values[index_of(col, row, cols)]))
                values[index_of(col, row, cols)] =
                    bilinear(half, half_cols, half_rows, col / 2.0 - 0.25, row / 2.0 - 0.25);
    free(half);
    return ok;
}

static void tell_neighbours(Terrain *terrain, int col, int row) {
    static const struct {
        int east, south, bit;
    } neighbours[] = {{-1, 0, VOID_EAST},
                      {0, -1, VOID_SOUTH},
                      {-1, -1, VOID_SOUTH_EAST},
                      {1, 0, VOID_WEST},
                      {0, 1, VOID_NORTH}};
    const Grid *grid = &terrain->grid;
    for (int i = 0; i < COUNT_OF(neighbours); i++) {
        int c = col + neighbours[i].east, r = row + neighbours[i].south;
        if (c >= 0 && r >= 0 && c < grid->cols && r < grid->rows)
            terrain->voids[index_of(c, r, grid->cols)] |= (uint8_t)neighbours[i].bit;
    }
}

static bool build_mask(Terrain *terrain, Error *error) {
    size_t count = grid_samples(&terrain->grid);
    uint8_t *voids = terrain->voids = allocate(count, 1, error);
    if (!voids)
        return false;
    for (int map = 0; map < terrain->map_count; map++)
        for (size_t i = 0; i < count; i++)
            voids[i] = isnan(terrain->heights[map][i]) ? VOID_HERE : voids[i];
    for (int row = 0; row < terrain->grid.rows; row++)
        for (int col = 0; col < terrain->grid.cols; col++)
            if (terrain_is_void(terrain, col, row)) {
                tell_neighbours(terrain, col, row);
                terrain->void_count++;
            }
    return terrain->void_count < count ||
           fail(error, "%s",
                terrain->map_count > 1 ? "the maps' valid samples do not overlap"
                                       : "has no valid samples on the grid");
}

typedef struct {
    Terrain *terrain;
    Range ranges[MAX_MAPS];
} Job;

static void measure_map(void *context, int map) {
    Job *job = context;
    job->ranges[map] = range_of(job->terrain->heights[map], grid_samples(&job->terrain->grid));
}

static bool fill_map(void *context, int map, Error *error) {
    const Terrain *terrain = ((Job *)context)->terrain;
    float *heights = terrain->heights[map];
    for (size_t i = 0; i < grid_samples(&terrain->grid); i++)
        heights[i] = terrain->voids[i] & VOID_HERE ? NAN : heights[i];
    measure_map(context, map);
    return fill(heights, terrain->grid.cols, terrain->grid.rows, error);
}

bool terrain_settle_voids(Terrain *terrain, Error *error) {
    Job job = {.terrain = terrain};
    parallel_for(terrain->map_count, measure_map, &job);
    bool has_voids = false;
    for (int map = 0; map < terrain->map_count; map++)
        has_voids |= job.ranges[map].voids > 0;
    if (has_voids &&
        !(build_mask(terrain, error) && parallel_try(terrain->map_count, fill_map, &job, error)))
        return false;
    terrain->lowest_m = INFINITY;
    terrain->top_m = -INFINITY;
    for (int map = 0; map < terrain->map_count; map++) {
        terrain->lowest_m = fmin(terrain->lowest_m, job.ranges[map].low);
        terrain->top_m = fmax(terrain->top_m, job.ranges[map].high);
    }
    return true;
}
