// The height that half of a terrain's ground lies below, roughly. It is for the look, and never for
// measuring.
#pragma once

#include "terrain/terrain.h"

// Sets median_ground_m from a few samples of all the maps: the same ones, whether the maps are held
// or not.
bool median_ground_estimate(Terrain *terrain, Error *error);
