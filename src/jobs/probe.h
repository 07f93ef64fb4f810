// The height and the normal at a point of the world.
#pragma once

#include "terrain/surface.h"

typedef struct {
    bool is_ground; // false off the map and in a hole
    double height_m;
    Vec3 normal;
    bool fits_map_coordinates; // it is not ground, but would be on the map as easting and northing
} ProbeAnswer;

// A map that can no longer be read is a failure, and not a hole.
bool probe_point(const Surface *surface, double x, double z, ProbeAnswer *answer, Error *error);
