#include "terrain/reduce.h"

#include "base/memory.h"
#include "base/threads.h"
#include "terrain/voids.h"

typedef struct {
    const Terrain *from;
    Terrain *to;
} Job;

// A whole number of cells become one, so that a map of 2^n+1 samples keeps exact heights.
static int reduced_count(int count, int side) {
    return divide_up(count - 1, divide_up(count - 1, side - 1)) + 1;
}

static bool touches_void(const Terrain *terrain, double col, double row) {
    int west = (int)col, north = (int)row, east = west + (col > west),
        south = north + (row > north);
    return terrain_is_void(terrain, west, north) || terrain_is_void(terrain, east, north) ||
           terrain_is_void(terrain, west, south) || terrain_is_void(terrain, east, south);
}

static bool reduce_map(void *context, int map, Error *error) {
    const Job *job = context;
    const Grid *from = &job->from->grid, *to = &job->to->grid;
    float *out = job->to->heights[map] = allocate(grid_samples(to), sizeof *out, error);
    for (int row = 0; out && row < to->rows; row++)
        for (int col = 0; col < to->cols; col++) {
            double x = col * (from->cols - 1.0) / (to->cols - 1),
                   y = row * (from->rows - 1.0) / (to->rows - 1);
            out[index_of(col, row, to->cols)] =
                touches_void(job->from, x, y)
                    ? NAN
                    : bilinear(job->from->heights[map], from->cols, from->rows, x, y);
        }
    return out != NULL;
}

bool terrain_reduce(const Terrain *terrain, int side, Terrain *reduced, Error *error) {
    const Grid *grid = &terrain->grid;
    int cols = reduced_count(grid->cols, side), rows = reduced_count(grid->rows, side);
    *reduced = (Terrain){.grid = grid_resized(grid, cols, rows),
                         .map_count = terrain->map_count,
                         .floor_m = terrain->floor_m};
    if (!parallel_try(terrain->map_count, reduce_map, &(Job){terrain, reduced}, error) ||
        !terrain_settle_voids(reduced, error))
        return false;
    reduced->lowest_m = terrain->lowest_m;
    reduced->top_m = terrain->top_m;
    return true;
}
