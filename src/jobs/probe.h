// The height and the normal at a point of the world.
#pragma once

#include "terrain/surface.h"

typedef struct {
    bool is_ground; // false off the map and in a hole
    double height_m;
    Vec3 normal;
    bool fits_map_coordinates; // it is not ground, but would be on the map as easting and northing
    bool is_far_off;           // it was given on the map, and misses by more than the map's size
} ProbeAnswer;

// A map that can no longer be read is a failure, and not a hole.
bool probe_point(const Surface *surface, double x, double z, ProbeAnswer *answer, Error *error);

// The same at a point in the first map's coordinates: see terrain/coordinates.h.
bool probe_map_point(const Surface *surface, Xy point, ProbeAnswer *answer, Error *error);

// Says so if the heights are not those of the maps' own samples.
void probe_notice_reduction(const Terrain *terrain, Notices *notices);
