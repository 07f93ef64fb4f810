// An adaptive mesh of a terrain of any size, with a true bound on its error.
#pragma once

#include "mesh/triangulation.h"

// Its vertices rise by site_order, and it does not depend on the number of threads. If there is no
// ground, it has no triangles. Whether or not it succeeds, call triangulation_free.
bool terrain_triangulate(const MeshOptions *options, Triangulation *result, Error *error);

// The same for a region. Two that share a whole side have the same vertices along it. It gives up
// once it passes max_triangles, and the result then holds nothing but a count that is past it.
bool region_triangulate(const MeshOptions *options, Region region, Triangulation *result,
                        Error *error);

// Its triangles, and those that the caller will add.
size_t triangulation_cost(const Triangulation *mesh, const MeshOptions *options);
