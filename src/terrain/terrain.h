// Heightmaps on one common grid. Immutable once built, and made with no GL.
#pragma once

#include <stdint.h>

#include "base/maths.h"
#include "base/paths.h"
#include "terrain/geodesy.h"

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
    bool is_partial; // too large to read whole, so the range and voids are of what was used
    bool is_relative;
    double height_m, offset_m; // of a relative map: black to white, and black
    char unit[64];             // in words
    char crs[160];             // empty if it has none
    Xy cell_m;                 // 0 if it has none
} MapFacts;

// A sample's byte in the void mask tells of it and of the neighbours that drawing it depends on.
enum {
    VOID_HERE = 1,
    VOID_EAST = 2,
    VOID_SOUTH = 4,
    VOID_SOUTH_EAST = 8,
    VOID_WEST = 16,
    VOID_NORTH = 32
};

typedef struct {
    Grid grid;
    int map_count;
    // Metres, north row first. Voids hold a smooth filler, so that no arithmetic meets a NaN.
    float *heights[MAX_MAPS];
    uint8_t *voids; // shared by all the maps; NULL if there are none
    size_t void_count;
    Georef georef;   // north up, if it is placed
    CellAreas areas; // where a projection or degrees make cells differ; else all are the grid's
    Affine to_whole; // from a sample to shares, 0 to 1, of the maps' width and height before --crop
    bool cell_is_assumed, height_is_assumed;
    bool is_sampled; // --max-size left samples out, so what lies between the rest is not measured
    MapFacts facts[MAX_MAPS];
    double floor_m;         // the flat plane
    double lowest_m, top_m; // bounds of every pose, the flat plane among them
    Paths files;            // every file that was read
} Terrain;

// Safe on a zeroed or half-built terrain.
void terrain_free(Terrain *terrain);

static inline bool terrain_is_void(const Terrain *terrain, int col, int row) {
    return terrain->voids && (terrain->voids[index_of(col, row, terrain->grid.cols)] & VOID_HERE);
}

// Whether a cell's north-east or south-west triangle has a void corner.
static inline bool terrain_is_hole(const Terrain *terrain, int col, int row, bool north_east) {
    int corners = VOID_HERE | VOID_SOUTH_EAST | (north_east ? VOID_EAST : VOID_SOUTH);
    return terrain->voids && (terrain->voids[index_of(col, row, terrain->grid.cols)] & corners);
}

static inline double terrain_relief_m(const Terrain *terrain) {
    return terrain->top_m - terrain->floor_m;
}

static inline bool terrain_scale_is_assumed(const Terrain *terrain) {
    return terrain->cell_is_assumed || terrain->height_is_assumed;
}

// The coordinates of a point of the world, if the terrain is placed.
Xy terrain_coordinates(const Terrain *terrain, double x, double z);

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
    return max_double((grid->cols - 1) * grid->cell_x, (grid->rows - 1) * grid->cell_z);
}
// Another number of samples between the same corners.
static inline Grid grid_resized(const Grid *grid, int cols, int rows) {
    return (Grid){cols, rows, grid->cell_x * (grid->cols - 1) / (cols - 1),
                  grid->cell_z * (grid->rows - 1) / (rows - 1)};
}

// From the columns and rows of such a grid to those of this one.
static inline Affine grid_from_resized(const Grid *grid, int cols, int rows) {
    return (Affine){.per_col.x = (grid->cols - 1.0) / (cols - 1),
                    .per_row.y = (grid->rows - 1.0) / (rows - 1)};
}

static inline size_t grid_samples(const Grid *grid) {
    return area_of(grid->cols, grid->rows);
}
