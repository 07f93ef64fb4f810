// An adaptive mesh of a terrain of any size, with a true bound on its error.
#pragma once

#include "mesh/triangulation.h"

// Its vertices rise by site_order, and it does not depend on the number of threads. Whether or not
// it succeeds, call triangulation_free.
bool terrain_triangulate(const MeshOptions *options, Triangulation *result, Error *error);
