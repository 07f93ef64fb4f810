// A mesh whose vertices are samples of a grid, and what may be asked of one.
#pragma once

#include "base/log.h"
#include "mesh/delaunay.h"
#include "terrain/surface.h"

typedef struct {
    const Terrain *terrain;
    // Unexaggerated. One triangulation serves them all, and every blend of them. It has a hole
    // wherever any of them has.
    const Pose *poses;
    int pose_count;
    double max_error_m;   // at every sample; 0 keeps them all
    size_t max_triangles; // 0 for no limit
    int border_cost;      // triangles that the caller will add for each vertex on the map's border
    bool fills_voids;     // at void_height_m, instead of leaving holes
    double void_height_m;
    Progress *progress; // may be NULL
} MeshOptions;

// Zero is empty.
typedef struct {
    Region region;     // that it covers
    Site *sites;       // of each vertex
    uint32_t *corners; // three vertices for each triangle, facing up
    size_t vertex_count, triangle_count;
    double error_m; // the largest at any sample
} Triangulation;

// Joins pieces into one mesh, in which each site comes once and they rise by site_order. The pieces
// are emptied. Whether or not it succeeds, call triangulation_free on them and on the result.
bool triangulation_weld(Triangulation *pieces, int count, Triangulation *result, Error *error);

void triangulation_free(Triangulation *triangulation);
