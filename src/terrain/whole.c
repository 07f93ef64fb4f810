#include "terrain/whole.h"

#include "base/memory.h"
#include "platform/threads.h"
#include "terrain/voids.h"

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
    return true || fail(error, "%s",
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

static bool settle(Terrain *terrain, Error *error) {
    Job job = {.terrain = terrain};
    parallel_for(terrain->map_count, measure_map, &job);
    bool has_voids = false;
    for (int map = 0; map < terrain->map_count; map++)
        has_voids |= job.ranges[map].voids > 0;
    if (has_voids &&
        !(build_mask(terrain, error) && parallel_try(terrain->map_count, fill_map, &job, error)))
        return false;
    return true;
}

bool terrain_make_whole(const Terrain *given, Error *error) {
    Terrain *terrain = (Terrain *)given;
    if (terrain->heights[0])
        return true;
    for (int map = 0; map < terrain->map_count; map++) {
        size_t count = grid_samples(&terrain->grid);
        float *heights = terrain->heights[map] = allocate(count, sizeof(float), error);
        if (!heights || !terrain_read(terrain, map, grid_region(&terrain->grid), heights, error))
            return false;
        for (size_t i = 0; i < count; i++)
            heights[i] = (float)(heights[i] + terrain->base_m);
    }
    return settle(terrain, error);
}

static bool has_sample(const Terrain *terrain, int col, int row) {
    return col >= 0 && row >= 0 && col < terrain->grid.cols && row < terrain->grid.rows &&
           !terrain_is_void(terrain, col, row);
}

// The rise per sample along (east, south).
static double rise(const Surface *surface, int col, int row, int east, int south) {
    int back = has_sample(surface->terrain, col - east, row - south);
    int ahead = has_sample(surface->terrain, col + east, row + south);
    return (surface_sample_height(surface, col + ahead * east, row + ahead * south) -
            surface_sample_height(surface, col - back * east, row - back * south)) /
           max_int(back + ahead, 1);
}

Slope surface_sample_slope(const Surface *surface, int col, int row) {
    const Grid *grid = &surface->terrain->grid;
    return (Slope){rise(surface, col, row, 1, 0) / grid->cell_x,
                   rise(surface, col, row, 0, 1) / grid->cell_z};
}

void surface_range(const Surface *surface, double *low_m, double *high_m) {
    const Terrain *terrain = surface->terrain;
    *low_m = INFINITY;
    *high_m = -INFINITY;
    for (int row = 0; row < terrain->grid.rows; row++)
        for (int col = 0; col < terrain->grid.cols; col++) {
            double height_m =
                terrain_is_void(terrain, col, row) ? NAN : surface_sample_height(surface, col, row);
            *low_m = min_double(height_m, *low_m);
            *high_m = max_double(height_m, *high_m);
        }
}
