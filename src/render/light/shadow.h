// Cast shadows, by a line sweep away from the sun: the one-direction case of Timonen and Westerholm
// 2010.
//
// Along a line that leads away from the sun, the top of the shadow is the ground itself or else
// its last value, lowered by the sun's slope: top = max(height, top - drop). The lines are parallel
// and cross every row, so one row is done at a time, for all lines at once.
#pragma once

#include <stdbool.h>

#include "base/error.h"

typedef struct {
    int cols, rows;
    double shear;   // columns that a line moves with each row, from -1 to 1
    float drops[2]; // for each row, of light from the sun's lower and upper edge
    float *tops[2]; // of each line's shadow, for both edges
    float *line_light;
} Sweep;

// `step_m` is how far a line goes from row to row. Whether or not it succeeds, call sweep_free.
bool sweep_begin(Sweep *sweep, int cols, int rows, double shear, double step_m,
                 double elevation_deg, Error *error);

// Gives how much of the sun each sample of a row sees, from 0 to 1. Rows must come in order, from
// the sun's side. `casting` are the heights with voids lowered. Both have a copy of their first
// value before it, and of their last after it.
void sweep_row(Sweep *sweep, int row, const float *heights, const float *casting, float *light);

void sweep_free(Sweep *sweep);
