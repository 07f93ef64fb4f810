// Smaller copies of maps and pictures, by terrain/reduce.h's averages.
#pragma once

#include "formats/picture.h"
#include "terrain/terrain.h"

// A map on a grid that is no finer, for free(). `to_terrain` gives its samples' places. It advances
// the progress by the map's share of all.
float *shrink_map(const Terrain *terrain, int map, const Grid *grid, const Affine *to_terrain,
                  Progress *progress, Error *error);

// The shares of a picture's width and height that are cut from each side.
typedef Xy Trim;

// These two take 8-bit RGBA, and give about so many pixels at most. Whether or not they succeed,
// call picture_free. A drape has its corner pixels on its corners, and a layer covers its whole
// tile.
bool shrink_drape(Picture *copy, const Picture *drape, Trim trim, double most_pixels, Error *error);
bool shrink_layer(Picture *copy, const Picture *layer, double most_pixels, Error *error);
