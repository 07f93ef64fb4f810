// The flat grid that the maps share, and the triangles of its cells.
#pragma once

#include "base/maths.h"
#include "formats/georef.h"

// Sample (col, row) stands at x = (col - (cols-1)/2) * cell_x, z = (row - (rows-1)/2) * cell_z.
typedef struct {
    int cols, rows;
    double cell_x, cell_z; // metres
} Grid;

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

static inline Region grid_region(const Grid *grid) {
    return (Region){.cols = grid->cols, .rows = grid->rows};
}

// Each cell is two triangles:    nw +---+ ne
//                                   | \ |
//                                sw +---+ se
typedef struct {
    double nw, ne, sw, se;
} CellCorners;

// The barycentric weights of a point that is a share `u` east and `v` south in its cell. The corner
// of the other triangle has none. shaders/patch.glsl is the GPU's twin.
static inline CellCorners cell_weights(double u, double v) {
    return (CellCorners){.nw = 1 - max_double(u, v),
                         .ne = max_double(u - v, 0),
                         .sw = max_double(v - u, 0),
                         .se = min_double(u, v)};
}

// The corner of the other triangle may be NaN.
static inline double cell_interpolate(CellCorners values, double u, double v) {
    CellCorners weights = cell_weights(u, v);
    double side = u > v ? weights.ne * values.ne : weights.sw * values.sw;
    return weights.nw * values.nw + side + weights.se * values.se;
}

// How far, in cells, rounding may put a point beyond a border that it was meant to be on.
#define BORDER_SLACK 1e-6

// The cells that a point is in, by their north-west corners. One on an edge belongs to the cells on
// both sides, of which one may be a hole.
static inline Region cells_at(Xy point) {
    int west = (int)floor(point.x - BORDER_SLACK), east = (int)floor(point.x + BORDER_SLACK);
    int north = (int)floor(point.y - BORDER_SLACK), south = (int)floor(point.y + BORDER_SLACK);
    return (Region){.col = west, .row = north, .cols = east - west + 1, .rows = south - north + 1};
}

// Whether a region has any of the grid's outermost samples.
static inline bool grid_has_on_border(const Grid *grid, Region region) {
    return region.col == 0 || region.row == 0 || region.col + region.cols == grid->cols ||
           region.row + region.rows == grid->rows;
}

// In the same proportions, with no more than so many samples a side. It has no cell size.
static inline Grid grid_shrunk_to(int side, int cols, int rows) {
    double share = fmin((double)side / max_int(cols, rows), 1);
    return (Grid){.cols = max_int((int)lround(cols * share), 2),
                  .rows = max_int((int)lround(rows * share), 2)};
}
