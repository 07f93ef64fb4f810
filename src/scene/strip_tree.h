// The sides of polygons, sorted so that those in a small box are found quickly, and no more finely
// than is asked for. After Ballard's strip trees, 1981.
#pragma once

#include "formats/outlines.h"

typedef struct {
    Xy low, high;
} Bounds2;

typedef struct {
    Xy from, to;
} Segment;

// A run of points along one ring, or a group of whole rings. Its first child is the next node.
typedef struct {
    Bounds2 bounds;
    const Xy *points; // of a group, one that may stand for it
    int count;        // 1 for a group
    float stray;      // how far it gets from the segment between its first point and its last
    size_t second;    // child; 0 if it has none
} Strip;

// Zero is empty.
typedef struct {
    Strip *nodes;
    size_t count, capacity;
} StripTree;

// It borrows the points. Whether or not it succeeds, call strip_tree_free.
bool strip_tree_build(StripTree *tree, const Outlines *outlines, Error *error);
void strip_tree_free(StripTree *tree);

// Finds what lies in a box, to within a tolerance, cut to the box. It stops at `most` segments, and
// returns how many it has.
int strip_tree_find(const StripTree *tree, Bounds2 box, double tolerance, Segment *found, int most);
