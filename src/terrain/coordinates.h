// The coordinates in which users name places: those of the first map's CRS, or if it has none, X
// and -Z of the world as it is before any crop.
#pragma once

#include "formats/outlines.h"
#include "terrain/terrain.h"

// From columns and rows to the first map's own coordinates, or if it is not placed, to X and -Z.
Affine coordinates_of_map(const Terrain *terrain);

// From columns and rows to the coordinates that some outlines are in. A map that has a place but
// no CRS allows two readings, so the one that puts more of their points on it is taken, with a
// notice about `name` if there is doubt.
Affine coordinates_of_outlines(const Terrain *terrain, const Outlines *outlines, const char *name,
                               Notices *notices);

// The column and row of a point. On a globe, longitudes a turn apart are one place.
Xy coordinates_to_grid(const Terrain *terrain, const Affine *to_coordinates, Xy point);

// The same place in the world, at a height of 0.
Vec3 coordinates_to_world(const Terrain *terrain, const Affine *to_coordinates, Xy point);
