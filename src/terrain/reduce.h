// Resampling onto a coarser lattice, by averages that keep volumes.
#pragma once

#include "base/log.h"
#include "base/maths.h"

// How the cells of the coarse lattice lie along one axis of the fine one.
typedef struct {
    double origin; // the centre of the first, in fine samples
    double step;   // from one centre to the next; it may be negative
    int cells;
    int fine_samples;
} ReducedAxis;

typedef struct {
    ReducedAxis x, y;
    // Fills a region within the fine lattice. NaN is a void.
    bool (*read_fine)(const void *context, Region region, float *out, Error *error);
    const void *context;
    Progress *progress; // only asked whether to stop; may be NULL
} Reduction;

// Fills a region of the coarse lattice. A sample does not depend on the region, and memory does not
// grow with the area of a cell.
bool reduce(const Reduction *reduction, Region region, float *out, Error *error);
