// The horizontal shift between two maps, found from the shapes of their ground.
#pragma once

#include "measure/candidates.h"
#include "measure/difference.h"
#include "measure/statistics.h"

// In columns and rows of the grid. Zero is none found.
typedef struct {
    Xy by; // the later map must move so far
    Symmetric covariance;
    int fixed_ways; // 2; or 1 if the ground fixes it along one axis only, as ridges do; or 0
    Xy fixed_axis;  // that one
} Shift;

// It is 0 in any direction that the ground does not fix.
bool shift_find(Shift *shift, const Pair *pair, const Candidates *candidates, Progress *progress,
                Error *error);
