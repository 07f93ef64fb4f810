// A terrain with fewer samples, for a GPU whose textures cannot hold them all.
#pragma once

#include "terrain/terrain.h"

// The same ground on a grid of at most `side` samples each way. It has heights, voids and bounds,
// but no georeferencing or facts. Whether or not it succeeds, call terrain_free on `reduced`.
bool terrain_reduce(const Terrain *terrain, int side, Terrain *reduced, Error *error);
