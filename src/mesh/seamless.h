// Meshes a map of any size as one piece, in memory that follows the number of triangles.
#pragma once

#include "mesh/triangulation.h"

// Within the error, or else within max_triangles, which must be given. It reads the map several
// times. It fills an empty result, with its vertices in no order.
bool mesh_seamless(const MeshOptions *options, Triangulation *result, Error *error);
