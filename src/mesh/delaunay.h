// A Delaunay triangulation of whole-numbered points in a rectangle, built one point at a time.
//
// Triangle t owns corners 3t to 3t + 2. Edge e runs from corner e to the next, and its twin is the
// same edge in the neighbouring triangle:
//
//        p              p
//       / \            /|\        When d lies in the circle through a, b and p,
//      a---b    =>    a | b       the edge between the two triangles is flipped.
//       \ /            \|/
//        d              d
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

typedef struct {
    int32_t x, y;
} Site;

typedef struct {
    Site site;
    int32_t twin; // -1 on the rectangle's border
} Corner;

typedef struct {
    Corner *corners;
    int32_t triangle_count;
    size_t capacity;
    int32_t *fresh; // the triangles that the last insertion made or changed
    size_t fresh_count, fresh_capacity;
} Delaunay;

// Twice the area; positive for the triangles of a Delaunay.
static inline int64_t site_turn(Site a, Site b, Site c) {
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}

// Two triangles from (0, 0) to `last`. Whether or not it succeeds, call delaunay_free.
bool delaunay_begin(Delaunay *mesh, Site last, Error *error);

// A triangle that holds the site, found by walking from the last insertion.
int32_t delaunay_locate(const Delaunay *mesh, Site site);

// Adds a site that lies in or on the triangle, and is not yet a corner.
bool delaunay_insert(Delaunay *mesh, int32_t triangle, Site site, Error *error);

void delaunay_free(Delaunay *mesh);

static inline const Corner *delaunay_corners(const Delaunay *mesh, int32_t triangle) {
    return mesh->corners + 3 * (size_t)triangle;
}
