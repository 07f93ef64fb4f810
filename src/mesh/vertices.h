// Reads the ground at the vertices of a mesh, a tile at a time.
#pragma once

#include "mesh/triangulation.h"

typedef struct {
    // Of one terrain. A sample that is void in any counts as void in all, as it does in the mesh,
    // so slopes beside a hole are one-sided in all alike.
    const Surface *surfaces;
    int surface_count;
    // Called once for each vertex and surface, on several threads at once. At a void the height is
    // NaN.
    void (*visit)(void *context, size_t vertex, int surface, Ground ground);
    void *context;
    Progress *progress; // may be NULL
} VertexVisitor;

// The vertices must rise by site_order.
bool visit_vertices(const Triangulation *mesh, const VertexVisitor *visitor, Error *error);
