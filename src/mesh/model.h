// Gives a triangulation the shapes, colours and animation that a 3D file holds.
#pragma once

#include "formats/mesh.h"
#include "mesh/triangulation.h"
#include "scene/palette.h"

// These fill in a mesh that already has its counts, corners and any texture. Its UVs span the
// triangulation's region. The palette's view gives the exaggeration, and `progress` may be NULL.

// The pose at the view's position.
bool model_still(Mesh *mesh, const Triangulation *triangulation, const Palette *palette,
                 Progress *progress, Error *error);

// The flat plane, a morph target for each map, and one loop of the timeline.
bool model_morphing(Mesh *mesh, const Triangulation *triangulation, const Palette *palette,
                    Timeline timeline, Progress *progress, Error *error);
