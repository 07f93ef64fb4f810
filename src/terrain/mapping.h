// Where the samples of a lattice fall among the columns and rows of a source.
#pragma once

#include "terrain/extent.h"

// In samples: closer than this to a sample is on it, so that rounding leaves aligned maps exact.
static const double SNAP = 2e-5;

typedef struct {
    int cols, rows;
    Georef georef;   // where a source that is placed goes; the CRS is borrowed
    Affine to_whole; // for one that is not: to its width and height, as shares from 0 to 1
} Lattice;

// The same lattice, for a source that stands in for a part of this one, corner to corner.
Lattice lattice_for_part(const Lattice *lattice, const Source *source, Region part);

typedef struct Reprojections Reprojections;

typedef struct {
    int cols, rows;               // of the source
    Affine to_source;             // from the lattice, or if there are reprojections, from those
    Reprojections *reprojections; // NULL if the two share a CRS
    double period; // the source's columns in a turn round the globe; 0 if the lattice stays on one
} Mapping;

// It borrows both CRSs. Whether or not it succeeds, call mapping_close.
bool mapping_open(Mapping *mapping, const Source *source, const Lattice *lattice, Error *error);
void mapping_close(Mapping *mapping);

// The same, for the source with so many samples more on every side. It borrows from `mapping`.
Mapping mapping_with_margin(const Mapping *mapping, int margin);

// Whether the lattice's rows and columns run along the source's.
bool mapping_is_upright(const Mapping *mapping);

// Evenly spaced points along a row of the lattice.
typedef struct {
    Xy first;
    double step;
    int count;
} PointRow;

// A point with no place becomes NaN. A reprojection interpolates along the row, so a point's last
// digits depend on which row it is part of. From any thread.
bool mapping_locate(const Mapping *mapping, PointRow points, double *xs, double *ys, Error *error);

// How many of the source's samples a step along a row, and one down a column, typically passes,
// within a box of the lattice. 0 if none of the box has a place.
bool mapping_steps(const Mapping *mapping, Extent box, Xy *steps, Error *error);

// The part of the source within `margin` samples of the lattice, roughly. It may be empty.
bool mapping_part(const Mapping *mapping, const Lattice *lattice, double margin, Region *part,
                  Error *error);
