// How a map is moved to align it: sideways on the grid, and then up by a plane.
#pragma once

#include "base/maths.h"
#include "formats/georef.h"

// Heights over the columns and rows of a grid. Zero is level, at 0.
typedef struct {
    double origin_m, per_col_m, per_row_m;
} Plane;

static inline double plane_at(const Plane *plane, double col, double row) {
    return plane->origin_m + col * plane->per_col_m + row * plane->per_row_m;
}

static inline bool plane_is_zero(const Plane *plane) {
    return plane->origin_m == 0 && plane->per_col_m == 0 && plane->per_row_m == 0;
}

// Adds it to the samples of a region.
static inline void plane_add(const Plane *plane, Region region, float *values) {
    if (plane_is_zero(plane))
        return;
    for (int row = 0; row < region.rows; row++) {
        double first_m = plane_at(plane, region.col, region.row + row);
        float *line = values + index_of(0, row, region.cols);
        for (int col = 0; col < region.cols; col++)
            line[col] = (float)(line[col] + (first_m + col * plane->per_col_m));
    }
}

// Zero stays put.
typedef struct {
    Xy shift; // in columns and rows
    Plane lift;
} Move;
