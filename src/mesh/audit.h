// Compares triangles of any size with every sample under them, a tile at a time.
#pragma once

#include "mesh/greedy.h"
#include "mesh/points.h"

// A mesh that carries its own heights.
typedef struct {
    Greedy greedy;
    Points vertices; // as the Delaunay numbers them
} PointMesh;

Facet point_mesh_facet(const PointMesh *mesh, int32_t triangle);

// The worst sample of a triangle within one tile.
typedef struct {
    int32_t triangle;
    float error_m;
} Finding;

// Zero is empty.
typedef struct {
    Finding *findings;
    size_t count, capacity;
    Points samples; // of each finding
} TileAudit;

typedef struct {
    TileAudit *tiles;
    int tile_count;
} Audit;

// Finds samples that are worse than the worst that their triangles knew of. Only triangles of
// ground that are marked in `is_due` are looked at, and only the tiles under them are read. Whether
// or not it succeeds, call audit_free.
bool audit_mesh(Audit *audit, const PointMesh *mesh, const bool *is_due, const MeshOptions *options,
                Error *error);
void audit_free(Audit *audit);
