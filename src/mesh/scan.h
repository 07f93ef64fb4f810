// Finds the sample that a triangle misses by most. This is where meshing spends its time.
#pragma once

#include "mesh/planes.h"

typedef struct {
    float error_m;
    Site site;
} WorstSample;

// Both look at the samples of `window` that are in or on a triangle, in every plane. None of those
// may be void. The error is 0 if only corners are there.

// For a triangle whose corners are in the planes, which may have up to 2^30 samples each.
WorstSample scan_triangle(const Planes *planes, Region window, Site a, Site b, Site c);

// A triangle that carries its own heights.
typedef struct {
    Site sites[3];
    const float *heights[3]; // of each corner, in each plane
} Facet;

// For a triangle of any size.
WorstSample scan_facet(const Planes *planes, Region window, const Facet *facet);

// The most that a facet misses these heights by, in any of `count` planes.
float facet_error_m(const Facet *facet, Site site, const float *heights, int count);
