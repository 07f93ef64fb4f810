// Sums over samples of d, which merge: those of two sets of samples give those of both.
//
// A new statistic that is a sum gets a line in `Sum` and one in sums.c's add_sample, and change.c
// turns it into a figure. One that depends on order, as the median does, goes in ranking.c.
#pragma once

#include "measure/difference.h"

typedef enum {
    SUM_LOSS_M3, // positive. These four leave out |d| <= the threshold
    SUM_GAIN_M3,
    SUM_LOSS_AREA_M2,
    SUM_GAIN_AREA_M2,
    SUM_AREA_M2,
    SUM_VOID_AREA_M2,
    SUM_D,
    SUM_D_SQUARED,
    SUM_COUNT
} Sum;

typedef struct {
    uint64_t samples;
    double of[SUM_COUNT];
    double min_m, max_m;
} Sums;

#define NO_SUMS ((Sums){.min_m = INFINITY, .max_m = -INFINITY})

// Of a region's d. Each sample stands for its cell's area. If `inside` is not NULL, samples where
// it is 0 do not count, even as voids, and their d must be NaN.
Sums sums_of(const Terrain *terrain, Region region, const float *d, const int *inside,
             double threshold_m);

// The true area of the cell at a column and a row, or of the nearest on the grid.
double cell_area_at(const Terrain *terrain, Xy at);

void sums_merge(Sums *total, const Sums *more);
