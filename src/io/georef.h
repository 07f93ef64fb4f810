// Where a raster lies on the earth.
#pragma once

#include <stdbool.h>

typedef struct {
    double x, y;
} Xy;

// An affine map of the plane: (col, row) goes to origin + col * per_col + row * per_row.
typedef struct {
    Xy origin, per_col, per_row;
} Affine;

#define AFFINE_IDENTITY ((Affine){.per_col = {1, 0}, .per_row = {0, 1}})

static inline Xy affine_apply(const Affine *a, Xy p) {
    return (Xy){a->origin.x + p.x * a->per_col.x + p.y * a->per_row.x,
                a->origin.y + p.x * a->per_col.y + p.y * a->per_row.y};
}

double affine_determinant(const Affine *a);
Affine affine_invert(const Affine *a);

// First `inner`, then `outer`.
Affine affine_compose(const Affine *outer, const Affine *inner);

// The lengths of a step along a row and down a column.
Xy affine_steps(const Affine *a);

typedef enum { CRS_NONE, CRS_PROJECTED, CRS_GEOGRAPHIC, CRS_WEB_MERCATOR } CrsKind;

// A coordinate reference system. Zero is none, which counts in metres.
typedef struct {
    CrsKind kind;
    char *wkt; // horizontal part only, for free(); NULL for degrees that were guessed
    char name[160];
    double unit; // of a coordinate: metres, or radians if geographic
} Crs;

typedef struct {
    bool has_cell;  // the steps of `to_map` are known
    bool is_placed; // and so is its origin
    Affine to_map;  // from a sample's column and row to the coordinates of its centre
    Crs crs;
} Georef;

// The metres on the ground, east and north, that one unit of the coordinates spans at northing y.
Xy crs_ground_scale(const Crs *crs, double y);
