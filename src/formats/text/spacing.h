// Finds the evenly spaced lines on which rounded coordinates lie, when some lines may be empty.
#pragma once

#include <stddef.h>

#include "base/error.h"

typedef struct {
    double first, step;
    double lines;  // from the first to the last, empty ones too
    double misfit; // the farthest that a value is from its line, in steps
} Spacing;

// The distinct values of one coordinate. Zero is none.
typedef struct {
    double *values;
    size_t count, capacity;
    size_t sorted; // so many at the start are in order; the rest may still repeat
} Coordinates;

bool coordinates_add(Coordinates *coordinates, double value, Error *error);
void coordinates_free(Coordinates *coordinates);

// False if the values lie on no such lines. One value alone is one line.
bool spacing_fit(Coordinates *coordinates, Spacing *spacing);
