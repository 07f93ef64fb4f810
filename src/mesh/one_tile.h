#pragma once

#include "mesh/triangulation.h"

// Meshes the whole grid at once, within the error or else within max_triangles. It fills an empty
// result, with its vertices in no order.
bool mesh_as_one_tile(const MeshOptions *options, Triangulation *result, Error *error);
