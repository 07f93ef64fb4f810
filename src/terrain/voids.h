// Turns heights with NaN in them into a terrain's mask and filler.
#pragma once

#include "terrain/terrain.h"

typedef struct {
    float low, high; // infinity and its negative if nothing is valid
    size_t voids;
} Range;

Range range_of(const float *values, size_t count);
