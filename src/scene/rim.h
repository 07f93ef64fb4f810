// The heights along the maps' border, which tell a lake from a sea, and an island from a coast.
#pragma once

#include "pyramid/pyramid.h"

// The border is the outermost ground. But where voids are a large part of a map that comes down to
// sea level, they are taken for its sea, and count as lower than all ground.
typedef struct {
    double lowest_m;     // water above this reaches the border
    double surrounded_m; // water above this lies along most of the border of some map
    double sea_m;        // if every map is plainly an island, the level of its sea; else NaN
} Rim;

// From a coarse level of the pyramid.
bool rim_measure(Rim *rim, const Pyramid *pyramid, Error *error);
