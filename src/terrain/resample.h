// Reads a source onto another lattice, bilinearly.
#pragma once

#include "formats/crs.h"
#include "formats/source.h"
#include "formats/source_read.h"
#include "terrain/voids.h"

typedef struct {
    int cols, rows;
    Georef georef;   // where a source that is placed goes; the CRS is borrowed
    Affine to_whole; // for one that is not: to its width and height, as shares from 0 to 1
} Lattice;

typedef struct {
    Source *source;
    int cols, rows; // of the file, which an overview does not change
    Grid to;
    bool is_partial;  // it is too large to hold, and only what is used is read
    Affine to_source; // from the lattice, unless there is a reprojection
    double period;    // the source's columns in one turn round the globe, or 0
    Reprojection *reprojection;
    ReadOptions reading;
    double *xs, *ys; // where one row of the lattice falls in the source
    Region held;     // the part of the source that is in `values`
    float *values;
    size_t capacity;
} Resampler;

// Whether or not it succeeds, call resampler_close. Errors leave the name to the caller.
bool resampler_open(Resampler *r, Source *source, const Lattice *lattice, Error *error);

// Fills the lattice, with NaN where the source has nothing. `stored` is the range of what was read.
bool resampler_read(Resampler *r, ReadOptions reading, float *out, Range *stored, Error *error);

void resampler_close(Resampler *r);
