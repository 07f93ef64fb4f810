// From files to one terrain.
#pragma once

#include "terrain/terrain.h"

enum { DEMO_MAPS = 2 };

// An option with one value for all the maps, or one for each. No values: not given.
typedef struct {
    int count;
    double values[MAX_MAPS];
} PerMap;

// Zero is the default throughout.
typedef struct {
    PerMap height_m;
    double cell_m[2]; // east and south
} LoadOptions;

// With no paths, loads the built-in demo. On failure the terrain is left zeroed.
bool terrain_load(Terrain *terrain, const Paths *paths, const LoadOptions *options,
                  Notices *notices, Error *error);
