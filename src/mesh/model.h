// Gives a triangulation the shapes, colours and animation that a 3D file holds.
#pragma once

#include "formats/mesh.h"
#include "mesh/triangulation.h"
#include "scene/land.h"

typedef struct {
    const Terrain *terrain;
    double exaggeration;
    Land land;
    Progress *progress; // may be NULL
} ModelOptions;

// These fill in a mesh that already has its counts, corners and any texture.

// The pose at one position of the timeline.
bool model_still(Mesh *mesh, const Triangulation *triangulation, const ModelOptions *options,
                 double position, Error *error);

// The flat plane, a morph target for each map, and one loop of the timeline.
bool model_morphing(Mesh *mesh, const Triangulation *triangulation, const ModelOptions *options,
                    Timeline timeline, Error *error);
