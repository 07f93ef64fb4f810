// What a single map is measured from, as for a pile or a pit: a level, or each zone's *toe*, the
// plane that best fits the ground along its border.
#pragma once

#include "terrain/move.h"
#include "terrain/zones.h"

typedef struct {
    bool is_fitted;    // else too little of its border has ground, and the zone is not measured
    Plane plane;       // in metres above the terrain's base_m
    double ci95_m;     // half the 95% interval of the mean height of the hidden ground; may be NaN
    double void_share; // of its border
} Toe;

// Zero is a level at 0.
typedef struct {
    double level_m;
    const Outlines *zones; // borrowed
    Toe *toes;             // one for each of those, for free(); NULL for the level
} Base;

bool base_fit_toes(Base *base, const Terrain *terrain, const Outlines *zones, Error *error);

// Fills a region, as terrain_read would. Outside the zones there is no toe, and where they overlap
// the first one's counts.
bool base_read(const Base *base, const Terrain *terrain, Region region, float *out, Error *error);
