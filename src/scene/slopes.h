// A map's slopes as a mipmapped picture, for lighting patches that are coarser than the map.
//
// It is made a strip at a time, so that it is never held whole and can be spread over frames.
#pragma once

#include "terrain/terrain.h"

enum { MAX_SLOPE_LEVELS = 10 };

typedef struct {
    int level_count;
    int tile;       // rows in a strip; so many samples each way make one texel of the last level
    int cols, rows; // the grid, padded to whole tiles so that every level halves exactly
    double scale;   // stored values are rise per metre times this, which suits half floats
} SlopeLayout;

SlopeLayout slope_layout(const Terrain *terrain);

typedef struct {
    uint16_t east, south; // half floats
} SlopeTexel;

// A strip holds its levels one after another. For `level_count` this is the size of the whole.
size_t slope_level_offset(const SlopeLayout *layout, int level);

bool slope_strip(const Terrain *terrain, int map, int strip, SlopeTexel *out, Error *error);
