// The few samples of a large map from which a coarse mesh can be made.
#pragma once

#include "mesh/points.h"

typedef struct {
    Points fixed;    // the map's four corners, as region_corner counts them, and then all outlines
    Points optional; // the rest. A site may come more than once.
} MeshCandidates;

// Chooses enough for a mesh of max_triangles, in one pass over the map. In both lists, neighbours
// tend to be close. Whether or not it succeeds, call mesh_candidates_free.
bool mesh_candidates_choose(MeshCandidates *candidates, const MeshOptions *options, Error *error);
void mesh_candidates_free(MeshCandidates *candidates);
