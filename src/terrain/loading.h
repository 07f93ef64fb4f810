// The steps of terrain_load, and what they share. load.c gives their order.
#pragma once

#include "base/log.h"
#include "terrain/input.h"
#include "terrain/load.h"

// Of the longer side: the relief that is assumed when nothing gives the proportions.
static const double DEFAULT_RELIEF = 0.15;

// The *base* is the lattice on which the maps meet. The terrain's grid is the base after it has
// been cropped and reduced.
typedef struct {
    const LoadOptions *options;
    Notices *notices;
    Progress *progress;
    Terrain *terrain;
    Input *inputs;
    int count;
    size_t hold_bytes; // the most for holding the maps whole

    Raster base;
    Xy first_cell_in_base; // the first map's cell, measured in the base's
    Affine grid_to_base;
    double relief_m; // of the absolute maps; 0 if there are none, or until they are scanned
} Loading;

static inline Raster raster_of(const Source *source) {
    return (Raster){.georef = source->georef, .cols = source->cols, .rows = source->rows};
}

// place.c: what coordinates mean

// Drops a CRS that cannot hold its map's coordinates, and finds the period of any other.
void place_check_crs(Source *source);

// The first CRS that any map has, borrowed.
Crs place_common_crs(const Loading *loading);

// Whether the first map has no CRS, and only its heights can tell if it is in degrees.
bool place_may_be_degrees(const Loading *loading);

// Whether it takes that guess to tell how the maps overlap.
bool place_hangs_on_degrees(const Loading *loading);

// The guess itself, once the relief is known, and its notice.
bool place_is_in_degrees(const Loading *loading);
void place_notice_degrees(const Loading *loading);

// A map with a place but no CRS is taken to be in the common one, or in the degrees that were
// guessed.
Crs place_crs_of(const Loading *loading, int map);

// Says what is done to bring a map into the base's CRS, or why it cannot be.
bool place_in_base(const Loading *loading, const Input *input, Error *error);

void place_notice_vertical_datums(const Loading *loading);

// align.c: the base

bool align_base(Loading *loading, Error *error);

// frame.c: the grid

// Whether a crop is given in metres of the world, and so needs the size of a cell.
bool frame_crops_in_world(const Loading *loading);

// Crops and reduces the base, and checks the limits. `cell_m` is the base's, if it is needed.
bool frame_grid(Loading *loading, Xy cell_m, Error *error);

// Gives the grid no more than so many samples a side, between the same corners.
void frame_preview(Loading *loading, int side);

// The grid, with the base's CRS borrowed.
Raster frame_raster(const Loading *loading);

// scale.c: values in metres

// What a map's values are, as far as its header and the options tell.
Values scale_stated_values(const Loading *loading, int map);

// Of scanned maps: tells the relative from the absolute, gives the absolute their conversions, and
// finds the relief.
bool scale_absolute(Loading *loading, Error *error);

// Gives the rest theirs, for a terrain of this length.
void scale_relative(const Loading *loading, double longer_side_m);

// cell.c: cells in metres

// Whether the size of a cell takes a look at the heights.
bool cell_hangs_on_heights(const Loading *loading);

// The base's cell on the ground, where a raster on it lies.
Xy cell_of_base(const Loading *loading, Raster where);

// Gives the grid its cell size and its place, and each map's facts its own. Also finds the longer
// side of the base.
bool cell_settle(const Loading *loading, Raster raster, double *longer_side_m, Error *error);

// values.c: the samples

// Scans the maps whole, before there is a grid.
bool values_scan_early(Loading *loading, Error *error);

// Scans the maps that are not yet. With `holds`, also reads their stored values onto the grid, and
// closes their files.
bool values_read(Loading *loading, Raster grid, bool holds, Error *error);

// bounds.c: the heights

// Chooses base_m, turns what is held into metres above it, and sets the floor and the bounds.
// `on_grid` gets each map's range there.
bool bounds_settle(Loading *loading, Range *on_grid, Error *error);
