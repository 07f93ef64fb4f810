// The heights along the maps' border, which tell a lake from a sea, and an island from a coast.
#pragma once

#include "pyramid/pyramid.h"

// A map that has voids on its border is open to any water, so they count as lower than all ground.
typedef struct {
    double lowest_m;     // water above this reaches the border
    double surrounded_m; // water above this lies along most of the border of some map
    double sea_m;        // if every map is plainly an island, the level of its sea; else NaN
} Rim;

// From a coarse level of the pyramid.
bool rim_measure(Rim *rim, const Pyramid *pyramid, Error *error);
