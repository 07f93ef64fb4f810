// A line over a terrain, with the distance along it in true metres on the level. Its legs are
// straight in the coordinates that it is given in.
#pragma once

#include "terrain/terrain.h"

// Two points or more, in coordinates of terrain/coordinates.h.
typedef struct {
    const Xy *points;
    int count;
    Affine to_coordinates; // from columns and rows
} Route;

typedef struct {
    Xy at; // in the route's coordinates
    double distance_m;
    bool is_vertex; // of the route; else it only parts a leg over which the scale varies
} TrackNode;

// Zero is empty.
typedef struct {
    TrackNode *nodes;
    int count;
    size_t capacity;
} Track;

// Whether or not it succeeds, call track_free.
bool track_measure(Track *track, const Terrain *terrain, const Route *route, Error *error);
void track_free(Track *track);

static inline double track_length_m(const Track *track) {
    return track->nodes[track->count - 1].distance_m;
}

// The point at a distance. `node` starts at 0, and keeps the place between calls, whose distances
// must not fall.
Xy track_point(const Track *track, double distance_m, int *node);

typedef struct {
    char text[300];
} SpanText;

// The coordinates of the grid's outermost samples, and the CRS's name, for a message.
SpanText span_text(const Terrain *terrain, const Affine *to_coordinates);
