// Gives a reduced mesh back the light and shade of the ground that it stands for.
#pragma once

#include "formats/mesh.h"

// Makes the mesh's normal map from the ground's own normals: a 16-bit picture over its UVs, of
// n / 2 + 0.5 for east, north and up. The mesh has its base.
bool normal_map_make(Mesh *mesh, const Picture *normals, Error *error);
