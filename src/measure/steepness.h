// How much of a map is too steep to walk on.
#pragma once

#include "terrain/terrain.h"

// The share of its valid samples whose true slope, as terrain/surface.h gives it, is more than so
// many degrees. 0 if it has none. It takes one pass over the map.
bool steep_share_measure(double *share, const Terrain *terrain, int map, double limit_deg,
                         Progress *progress, Error *error);
