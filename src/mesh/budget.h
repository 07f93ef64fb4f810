// Shares a limit on triangles among the parts of a terrain that are meshed apart.
#pragma once

#include "mesh/triangulation.h"

// Raises the options' error, if need be, until region_triangulate keeps all of region_part's parts
// together within max_triangles.
bool budget_fit_error(MeshOptions *options, int across, int down, Error *error);
