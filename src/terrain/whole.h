// All the maps as whole arrays with one void mask, for code that does not yet read regions.
#pragma once

#include "terrain/surface.h"

// A sample's byte in the void mask tells of it and of the neighbours that drawing it depends on.
#define VOID_HERE 1
#define VOID_EAST 2
#define VOID_SOUTH 4
#define VOID_SOUTH_EAST 8
#define VOID_WEST 16
#define VOID_NORTH 32

bool terrain_make_whole(const Terrain *terrain, Error *error);

static inline bool terrain_is_void(const Terrain *terrain, int col, int row) {
    return terrain->voids && (terrain->voids[index_of(col, row, terrain->grid.cols)] & VOID_HERE);
}

// Whether a cell's north-east or south-west triangle has a void corner.
static inline bool terrain_is_hole(const Terrain *terrain, int col, int row, bool north_east) {
    int corners = VOID_HERE | VOID_SOUTH_EAST | (north_east ? VOID_EAST : VOID_SOUTH);
    return terrain->voids && (terrain->voids[index_of(col, row, terrain->grid.cols)] & corners);
}

static inline double surface_sample_height(const Surface *surface, int col, int row) {
    const Terrain *terrain = surface->terrain;
    const Pose *pose = &surface->pose;
    size_t at = index_of(col, row, terrain->grid.cols);
    return terrain->floor_m +
           pose->weights[0] * (terrain->heights[pose->maps[0]][at] - terrain->floor_m) +
           pose->weights[1] * (terrain->heights[pose->maps[1]][at] - terrain->floor_m);
}

// By central differences; one-sided at an edge or beside a void.
Slope surface_sample_slope(const Surface *surface, int col, int row);

void surface_range(const Surface *surface, double *low_m, double *high_m);
