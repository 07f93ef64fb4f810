// Meshes a region whose samples fit in memory.
#pragma once

#include "mesh/greedy.h"

typedef struct {
    Planes planes;
    Greedy greedy;
    Region window; // the samples that greedy insertion looks at
    double side_error_m;
} TileMesher;

typedef enum {
    SIDES_FREE,
    // The sides are simplified first, by themselves, and then left alone. A neighbour does the same
    // and gets the same vertices, so tiles can be meshed apart and still meet.
    SIDES_FROZEN
} Sides;

// Reads the region, and meshes the outline of its holes. Whether or not it succeeds, call
// tile_mesher_free.
bool tile_mesher_begin(TileMesher *mesher, const MeshOptions *options, Region region, Sides sides,
                       Error *error);
void tile_mesher_free(TileMesher *mesher);

// It changes nothing, so any number of threads may call it.
WorstSample tile_mesher_scan(const TileMesher *mesher, int32_t triangle);

// Inserts what greedy_next gave, and scans the triangles that result.
bool tile_mesher_insert(TileMesher *mesher, int32_t triangle, Error *error);

// These fill an empty result, with its vertices in no order.

// Within the error, and frozen at the sides. It takes no notice of max_triangles.
bool mesh_tile(const MeshOptions *options, Region region, Triangulation *result, Error *error);

// The terrain's own triangles.
bool mesh_every_cell(const MeshOptions *options, Region region, Triangulation *result,
                     Error *error);
