// Meshes one rectangle of a terrain by greedy insertion: the worst sample becomes a vertex, until
// none is too far off.
#pragma once

#include "mesh/triangulate.h"

typedef struct {
    Region region;
    // Its sides are simplified first, by themselves, and then left alone. A neighbour does the same
    // and gets the same vertices, so tiles can be meshed apart and still meet.
    bool freezes_sides;
    double share;      // of the whole work
    uint32_t *corners; // samples of the terrain, for free()
    size_t triangle_count;
    double error_m;
} MeshTile;

bool mesh_tile(MeshTile *tile, const Terrain *terrain, const MeshOptions *options, Error *error);
