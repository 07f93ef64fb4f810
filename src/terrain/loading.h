// What the steps of terrain_load share. They run in the order in which they are listed here.
#pragma once

#include "terrain/load.h"
#include "terrain/voids.h"

// A map on its way into the terrain.
typedef struct {
    const char *name;
    Source source;
    Range stored; // of the values in the file
} Input;

// The *base* is the lattice on which the maps meet. The terrain's grid is the base after --crop
// and --max-size.
typedef struct {
    const LoadOptions *options;
    Notices *notices;
    Terrain *terrain;
    Input *inputs;
    int count;
    int base_cols, base_rows;
    Georef base; // its CRS is borrowed from a source
    Affine grid_to_base;
    Xy first_cell_in_base; // the first map's cell, measured in the base's
    Xy cell_m;             // the first map's cell on the ground; 0 until it is known
    Progress progress;
} Loading;

// align.c: chooses the base, from the headers.
bool align_base(Loading *loading, Error *error);

// align.c: chooses the grid, and checks it against the limits. A crop in world coordinates needs
// cell_m.
bool align_grid(Loading *loading, Error *error);

// scale.c: turns stored values into metres, and gives the grid its cell size.
bool scale_terrain(Loading *loading, Error *error);

// scale.c: sets cell_m, if that takes no look at the heights.
bool scale_cell_from_headers(Loading *loading);
