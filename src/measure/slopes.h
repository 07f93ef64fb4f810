// The slopes of a block, on which the error of a survey depends.
#pragma once

#include "measure/difference.h"

// A value for each sample. All are 0 beside a void.
typedef struct {
    float *east, *south; // the rise of the mean of the two maps, in metres a column and a row
    float *steepness;    // the square of that mean's slope, up to 60 degrees
    float *shared;       // the product of the two maps' slopes: the same, but their noise cancels
} Slopes;

// Whether or not it succeeds, call slopes_free.
bool slopes_find(Slopes *slopes, const Grid *grid, const DifferenceBlock *block, Error *error);
void slopes_free(Slopes *slopes);
