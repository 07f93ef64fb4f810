// Where a pair of maps lost and gained the most.
#pragma once

#include "measure/difference.h"

typedef struct {
    double change_m; // 0 if there is no change of that sign
    int col, row;    // of several that are equal, the one nearest the middle of the grid
} Peak;

typedef enum { PEAK_LOSS, PEAK_GAIN, PEAK_KINDS } PeakKind;

// One pass over the maps. The changes are the min_m and max_m of measure/change.h.
bool peaks_find(Peak peaks[PEAK_KINDS], const Pair *pair, Progress *progress, Error *error);
