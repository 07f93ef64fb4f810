// Greedy insertion, after Garland and Heckbert 1995: the sample that a Delaunay mesh misses by most
// becomes a vertex, until none is too far off or the triangles are spent.
//
// This keeps the mesh, the queue and the count. Its user adds any fixed vertices to the mesh, finds
// the worst sample of every triangle, calls greedy_start, and then goes round:
//
//     while ((triangle = greedy_next(...)) != NO_TRIANGLE)
//         greedy_insert(triangle), and greedy_record for each of mesh.fresh
#pragma once

#include "base/heap.h"
#include "mesh/scan.h"

enum { NO_TRIANGLE = -1 };

// What stands for the worst sample of a triangle that lies in a hole.
#define IN_HOLE ((WorstSample){.error_m = -1})

typedef struct {
    Delaunay mesh;
    Region region;
    float tolerance_m;
    int border_cost;
    size_t cost;        // triangles of ground, and border_cost for each vertex on the border
    WorstSample *worst; // of each triangle
    size_t worst_capacity;
    Heap queue; // of triangles by error; an entry that no longer matches its triangle is stale
} Greedy;

// The error to mesh to, which leaves room for the rounding of floats, here and in a file.
float greedy_tolerance_m(const MeshOptions *options);

// Whether or not it succeeds, call greedy_free.
bool greedy_begin(Greedy *greedy, const MeshOptions *options, Region region, Error *error);
void greedy_free(Greedy *greedy);

bool greedy_record(Greedy *greedy, int32_t triangle, WorstSample worst, Error *error);

static inline bool greedy_is_hole(const Greedy *greedy, int32_t triangle) {
    return greedy->worst[triangle].error_m < 0;
}

// Counts what the fixed vertices cost, and fails if that is past the limit. A limit of 0 is none.
bool greedy_start(Greedy *greedy, size_t limit, Error *error);

// The triangle with the worst sample, unless that is good enough or would pass the limit.
int32_t greedy_next(Greedy *greedy, size_t limit);

// Makes a vertex of the worst sample of what greedy_next gave.
bool greedy_insert(Greedy *greedy, int32_t triangle, Error *error);

// Copies the ground to an empty result, with its vertices in no order.
bool greedy_finish(const Greedy *greedy, Triangulation *result, Error *error);
