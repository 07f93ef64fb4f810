// The change from one map's tile to another's, for colouring it at any distance.
#pragma once

#include "pyramid/tile.h"

// The mean change under each texel, in metres, and after it each of its other SLOPE_MIPMAPS, which
// lie as the slopes' do. For free().
float *tile_change(const Tile *before, const Tile *after, Error *error);
