// Gives a triangulation the shapes, colours and animation that a 3D file holds.
#pragma once

#include "formats/mesh.h"
#include "mesh/triangulate.h"
#include "scene/timeline.h"

// These fill in a mesh that already has its counts, corners and any texture.

// One pose.
bool model_still(Mesh *mesh, const Triangulation *triangulation, const Surface *surface,
                 double exaggeration, Error *error);

// The flat plane, a morph target for each map, and one loop of the timeline.
bool model_morphing(Mesh *mesh, const Triangulation *triangulation, const Terrain *terrain,
                    double exaggeration, Timeline timeline, Error *error);
