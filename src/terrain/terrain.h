// Heightmaps on one common grid. Immutable once built, and made with no GL.
#pragma once

#include <stdint.h>

#include "base/maths.h"
#include "base/paths.h"

enum { MAX_MAPS = 64 };

// Sample (col, row) stands at x = (col - (cols-1)/2) * cell_x, z = (row - (rows-1)/2) * cell_z.
typedef struct {
    int cols, rows;
    double cell_x, cell_z; // metres
} Grid;

// One file as it was read, before it met the others.
typedef struct {
    char *path;
    const char *format, *sample_type;
    int cols, rows;
    double min_m, max_m;
    size_t voids;
} MapFacts;

typedef struct {
    Grid grid;
    int map_count;
    float *heights[MAX_MAPS]; // metres, north row first
    MapFacts facts[MAX_MAPS];
    double floor_m;         // the flat plane
    double lowest_m, top_m; // bounds of every pose, the flat plane among them
    Paths files;            // every file that was read
} Terrain;

// Safe on a zeroed or half-built terrain.
void terrain_free(Terrain *terrain);

static inline double grid_x(const Grid *grid, double col) {
    return (col - (grid->cols - 1) / 2.0) * grid->cell_x;
}
static inline double grid_z(const Grid *grid, double row) {
    return (row - (grid->rows - 1) / 2.0) * grid->cell_z;
}
static inline double grid_col(const Grid *grid, double x) {
    return x / grid->cell_x + (grid->cols - 1) / 2.0;
}
static inline double grid_row(const Grid *grid, double z) {
    return z / grid->cell_z + (grid->rows - 1) / 2.0;
}
static inline double grid_longer_side_m(const Grid *grid) {
    return fmax((grid->cols - 1) * grid->cell_x, (grid->rows - 1) * grid->cell_z);
}
static inline size_t grid_samples(const Grid *grid) {
    return area_of(grid->cols, grid->rows);
}
