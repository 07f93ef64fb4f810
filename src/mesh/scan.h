// Finds the sample that a triangle misses by most. This is where meshing spends its time.
#pragma once

#include "mesh/delaunay.h"

enum { SCAN_LANES = 8 };

// Heights of one or more poses, one after another, and then SCAN_LANES floats of padding.
typedef struct {
    float *heights;
    int cols, rows, poses;
    int margin; // this many samples along each side are not looked at
} Planes;

typedef struct {
    float error;
    Site site;
} Miss;

// Over the samples in or on the triangle, in every pose. The error is 0 if only corners are there.
Miss scan_triangle(const Planes *planes, Site a, Site b, Site c);
