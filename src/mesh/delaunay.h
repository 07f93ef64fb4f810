// A Delaunay triangulation of whole-numbered points in a rectangle, built one point at a time with
// Lawson's edge flips.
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

#include <stdint.h>

#include "base/error.h"
#include "base/maths.h"

// The column and row of a sample. The predicates are exact from 0 to 2^20.
typedef struct {
    int32_t x, y;
} Site;

static inline bool site_same(Site a, Site b) {
    return a.x == b.x && a.y == b.y;
}

// Rises from west to east, row after row.
static inline int64_t site_order(Site site) {
    return (int64_t)site.y << 32 | site.x;
}

// Twice the signed area; positive for the triangles of a Delaunay.
static inline int64_t site_turn(Site a, Site b, Site c) {
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(b.y - a.y) * (c.x - a.x);
}

// How many of a region's sides it is on: 2 at a corner.
static inline int site_sides(Site site, Region region) {
    return (site.x == region.col || site.x == region.col + region.cols - 1) +
           (site.y == region.row || site.y == region.row + region.rows - 1);
}

// Corners 0 to 3 of a region: north-west, north-east, south-east and south-west.
Site region_corner(Region region, int corner);

typedef struct {
    Site site;
    int32_t vertex; // the rectangle's corners are 0 to 3, and the rest count on as they are added
    int32_t twin;   // -1 on the rectangle's border
} Corner;

typedef struct {
    Corner *corners;
    size_t capacity;
    int32_t triangle_count, vertex_count;
    int32_t *fresh; // the triangles that the last insertion made or changed
    size_t fresh_count, fresh_capacity;
} Delaunay;

// Two triangles over the region. Whether or not it succeeds, call delaunay_free.
bool delaunay_begin(Delaunay *mesh, Region region, Error *error);
void delaunay_free(Delaunay *mesh);

// A triangle that holds the site, found by walking from another.
int32_t delaunay_locate(const Delaunay *mesh, Site site, int32_t from);

// Adds a site that lies in or on the triangle, and is not yet a vertex.
bool delaunay_insert(Delaunay *mesh, int32_t triangle, Site site, Error *error);

// The same when the triangle is not known. It is quick near the last insertion.
bool delaunay_add(Delaunay *mesh, Site site, Error *error);

static inline const Corner *delaunay_corners(const Delaunay *mesh, int32_t triangle) {
    return mesh->corners + 3 * (size_t)triangle;
}
