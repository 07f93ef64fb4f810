// Turns heights with NaN in them into a terrain's mask and filler.
#pragma once

#include "terrain/terrain.h"

typedef struct {
    float low, high; // infinity and its negative if nothing is valid
    size_t voids;
} Range;

Range range_of(const float *values, size_t count);

// Makes a sample that is NaN in any map void in all, and sets lowest_m and top_m to the range of
// the rest. Fails if there is no rest.
bool terrain_settle_voids(Terrain *terrain, Error *error);
