// Boxes in the columns and rows of a lattice, which on a globe repeats every `period` columns. A
// period of 0 is a plane.
#pragma once

#include "base/maths.h"
#include "formats/source.h"

typedef struct {
    Xy low, high;
} Extent;

#define EVERYWHERE ((Extent){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}})
#define NOWHERE ((Extent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline bool extent_is_empty(Extent extent) {
    return !(extent.low.x <= extent.high.x && extent.low.y <= extent.high.y);
}

// Widens it to hold a point. A coordinate that is NaN is passed over.
static inline void extent_add(Extent *extent, double x, double y) {
    xy_widen(&extent->low, &extent->high, (Xy){x, y});
}

// The columns in one turn round the globe, or 0.
static inline double lattice_period(const Georef *lattice) {
    return lattice->crs.period / lattice->to_map.per_col.x;
}

Extent extent_overlap(Extent a, Extent b, double period);
Extent extent_union(Extent a, Extent b, double period);

// Shrinks it to the whole samples inside. False if they are fewer than 2 x 2.
bool extent_snap_inward(Extent *extent);

// The bounds on a lattice of a placed map's sample centres. If it is reprojected and goes right
// round the globe, its columns are infinite.
bool extent_of_map(const Source *source, const Georef *lattice, Extent *extent, Error *error);
