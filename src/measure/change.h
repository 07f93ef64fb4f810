// What changed from one map to the next. d is the later height minus the earlier, at each sample
// that is valid, and each sample stands for one cell's area.
#pragma once

#include "terrain/terrain.h"

typedef struct {
    size_t samples;
    double loss_m3, gain_m3; // both positive; these and their areas leave out |d| <= the threshold
    double loss_area_m2, gain_area_m2, void_area_m2, area_m2;
    double min_m, max_m, mean_m, rmse_m;
    double range_m; // a round figure that holds all but the outliers; 0 if nothing changed
} Change;

// From map `first` to the one after it. The sums do not depend on the number of threads.
bool change_measure(Change *change, const Terrain *terrain, int first, double threshold_m,
                    Error *error);

// The median of d, and 1.4826 times the median of its distance from that. Both are exact.
bool change_medians(const Terrain *terrain, int first, double *median_m, double *nmad_m,
                    Error *error);
