// An adaptive mesh of a terrain, with a true bound on its error.
#pragma once

#include "base/log.h"
#include "terrain/surface.h"

typedef struct {
    const Pose *poses; // unexaggerated; one triangulation serves them all, and every blend of them
    int pose_count;
    double max_error_m;   // at every sample; 0 keeps them all
    size_t max_triangles; // 0 for no limit
    int border_cost;      // triangles that the caller will add for each vertex on the map's border
    bool fills_voids;     // at this height, instead of leaving holes
    double void_height_m;
    Progress *progress;
} MeshOptions;

typedef struct {
    uint32_t *samples; // of each vertex: row * cols + col, in rising order
    uint32_t *corners; // three vertices for each triangle, facing up
    size_t vertex_count, triangle_count;
    double error_m; // the largest at any sample
} Triangulation;

// The result does not depend on the number of threads. Whether or not it succeeds, call
// triangulation_free.
bool terrain_triangulate(const Terrain *terrain, const MeshOptions *options, Triangulation *result,
                         Error *error);
void triangulation_free(Triangulation *triangulation);
