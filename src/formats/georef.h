// Points and affine maps of the plane, and where a raster lies on the earth.
#pragma once

#include "base/error.h"
#include "base/maths.h"

typedef struct {
    double x, y;
} Xy;

static inline Xy xy_add(Xy a, Xy b) {
    return (Xy){a.x + b.x, a.y + b.y};
}

static inline Xy xy_sub(Xy a, Xy b) {
    return (Xy){a.x - b.x, a.y - b.y};
}

static inline Xy xy_scale(Xy a, double k) {
    return (Xy){a.x * k, a.y * k};
}

static inline Xy xy_lerp(Xy a, Xy b, double t) {
    return (Xy){lerp(a.x, b.x, t), lerp(a.y, b.y, t)};
}

static inline double xy_dot(Xy a, Xy b) {
    return a.x * b.x + a.y * b.y;
}

static inline double xy_distance(Xy a, Xy b) {
    return hypot(a.x - b.x, a.y - b.y);
}

static inline bool xy_same(Xy a, Xy b) {
    return a.x == b.x && a.y == b.y;
}

// Widens a box to hold a point. A coordinate that is NaN is passed over.
static inline void xy_widen(Xy *low, Xy *high, Xy point) {
    *low = (Xy){min_double(point.x, low->x), min_double(point.y, low->y)};
    *high = (Xy){max_double(point.x, high->x), max_double(point.y, high->y)};
}

static inline double xy_squared_distance_to_segment(Xy point, Xy from, Xy to) {
    Xy along = xy_sub(to, from), off = xy_sub(point, from);
    double squared_length = xy_dot(along, along);
    double share = squared_length > 0 ? clamp(xy_dot(off, along) / squared_length, 0, 1) : 0;
    off = xy_sub(off, xy_scale(along, share));
    return xy_dot(off, off);
}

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

typedef enum { CRS_NONE, CRS_PROJECTED, CRS_GEOGRAPHIC } CrsKind;

// A coordinate reference system. Zero is none, which counts in metres.
typedef struct {
    CrsKind kind;
    char *wkt; // horizontal part only, for free(); NULL for a local one, and for assumed degrees
    char name[160];
    double unit;                 // of a coordinate: metres, or radians if geographic
    double radius_m, flattening; // of its ellipsoid; the radius is 0 if it has none
    double period;               // an x this much greater is the same place; 0 if there is none
} Crs;

// Gives a borrowed CRS a WKT of its own. If that fails it has none, and is safe to free.
bool crs_own(Crs *crs, Error *error);

// Longitude and latitude on WGS 84, for a file that names no datum.
Crs crs_assumed_degrees(void);

// Lengths in this unit, with no place on the earth.
Crs crs_local(double unit_m);

typedef struct {
    bool has_cell;  // the steps of `to_map` are known
    bool is_placed; // and so is its origin
    Affine to_map;  // from a sample's column and row to the coordinates of its centre
    Crs crs;
} Georef;

// Fails if what a header gave cannot be used.
bool georef_check(const Georef *georef, Error *error);

static inline Xy georef_centre(const Georef *georef, int cols, int rows) {
    return affine_apply(&georef->to_map, (Xy){(cols - 1) / 2.0, (rows - 1) / 2.0});
}

static inline Xy georef_last_sample(const Georef *georef, int cols, int rows) {
    return affine_apply(&georef->to_map, (Xy){cols - 1, rows - 1});
}

// The whole turns round the globe that bring `x` nearest to `to`. 0 if the period is.
double turns_toward(double x, double to, double period);
