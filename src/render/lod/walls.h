// The side walls that close the ground, along the map's border and around its voids.
#pragma once

#include "render/lod/lod.h"

typedef struct {
    float position[3]; // relative to the eye
    float outward[2];  // east and south
    float altitude;    // from 0 at the base to 1 at the highest ground
} WallVertex;

// Triangles. Zero is empty.
typedef struct {
    WallVertex *vertices;
    size_t count, capacity;
} Walls;

// Replaces the walls with those that face the eye, under the patches as they are drawn. Where tiles
// are missing it outlines voids more coarsely, and the fetcher notes what it missed.
bool walls_build(Walls *walls, Lod *lod, Fetcher *fetcher, const View *view, Error *error);
void walls_free(Walls *walls);
