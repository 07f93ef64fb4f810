// Closes a triangulation into a solid for printing: millimetres, X east, Y north, Z up.
#pragma once

#include "formats/mesh.h"
#include "mesh/triangulation.h"

// For each vertex on the border: two triangles of wall, and one of the underside.
enum { SOLID_BORDER_COST = 3 };

typedef struct {
    Surface surface;
    double lowest_m; // of the surface; voids are level with it
    double mm_per_m;
    double base_mm;     // under the lowest point
    Progress *progress; // may be NULL
} SolidOptions;

// The triangulation must have no holes. Gives the mesh its counts, corners and positions.
bool solid_build(Mesh *mesh, const Triangulation *top, const SolidOptions *options, Error *error);
