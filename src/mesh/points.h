// Lists of samples that have been taken out of their tiles.
#pragma once

#include "mesh/planes.h"

typedef struct {
    Site site;
    NearVoids voids;
    float importance_m; // the error of its tile's mesh before it went in
    int32_t rank;       // in the order that it went in
    float heights[];    // one for each plane
} Point;

// Start with points_empty.
typedef struct {
    char *bytes;
    size_t point_size, count, capacity;
} Points;

Points points_empty(const MeshOptions *options);
void points_free(Points *points);

static inline Point *points_at(const Points *points, size_t index) {
    return (Point *)(void *)(points->bytes + index * points->point_size);
}

// Adds a sample of the planes, and returns it. NULL on failure.
Point *points_take(Points *points, const Planes *planes, Site site, Error *error);

// These add copies from another list.
bool points_add(Points *points, const Point *point, Error *error);
bool points_add_all(Points *points, const Points *more, Error *error);

void points_sort(Points *points, int (*compare)(const void *, const void *));
