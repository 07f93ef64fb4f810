// The steps of terrain_load, and what they share. load.c gives their order.
#pragma once

#include "base/log.h"
#include "terrain/input.h"
#include "terrain/load.h"

// Of the longer side: the relief that is assumed when nothing gives the proportions.
static const double DEFAULT_RELIEF = 0.15;

// The maps meet on one *lattice*. The terrain's grid is that lattice after it has been cropped and
// reduced.
typedef struct {
    const LoadOptions *options;
    Notices *notices;
    Progress *progress;
    Terrain *terrain;
    Input *inputs;
    int count;
    size_t hold_bytes; // the most for holding the maps whole

    Raster lattice;
    Xy first_cell_in_lattice; // the first map's cell, measured in the lattice's
    Affine grid_to_lattice;
    double relief_m; // of the absolute maps; 0 if there are none, or until they are scanned
} Loader;

static inline Raster raster_of(const Source *source) {
    return (Raster){.georef = source->georef, .cols = source->cols, .rows = source->rows};
}

// place.c: what coordinates mean

// Drops a CRS that cannot hold its map's coordinates, and finds the period of any other.
void place_check_crs(Source *source);

// The first CRS that any map has, borrowed.
Crs place_common_crs(const Loader *loader);

// Whether the first map has no CRS, and only its heights can tell if it is in degrees.
bool place_may_be_degrees(const Loader *loader);

// Whether it takes that guess to tell how the maps overlap.
bool place_depends_on_degrees(const Loader *loader);

// The guess itself, once the relief is known, and its notice.
bool place_is_in_degrees(const Loader *loader);
void place_notice_degrees(const Loader *loader);

// A map with a place but no CRS is taken to be in the common one, or in the degrees that were
// guessed.
Crs place_crs_of(const Loader *loader, int map);

// Says what is done to bring a map into the lattice's CRS, or why it cannot be.
bool place_in_common_crs(const Loader *loader, const Input *input, Error *error);

void place_notice_vertical_datums(const Loader *loader);

// lattice.c: where the maps meet

bool lattice_choose(Loader *loader, Error *error);

// crop.c: the grid

// Whether a crop is given in metres of the world, and so needs the size of a cell.
bool crop_is_in_world(const Loader *loader);

// Crops and reduces the lattice, and checks the limits. `cell_m` is the lattice's, if it is needed.
bool crop_grid(Loader *loader, Xy cell_m, Error *error);

// Gives the grid no more than so many samples a side, between the same corners.
void crop_to_preview(Loader *loader, int side);

// The grid, with the lattice's CRS borrowed.
Raster crop_raster(const Loader *loader);

// scale.c: values in metres

// What a map's values are, as far as its header and the options tell.
Values scale_stated_values(const Loader *loader, int map);

// The stored value of a map of change that adds nothing, once it is scaled and offset.
float scale_no_change(const Loader *loader, int map);

// Of scanned maps: tells the relative from the absolute, gives the absolute their conversions, and
// finds the relief.
bool scale_absolute(Loader *loader, Error *error);

// Gives the rest theirs, for a terrain of this length.
void scale_relative(const Loader *loader, double longer_side_m);

// cell.c: cells in metres

// Whether the size of a cell takes a look at the heights.
bool cell_depends_on_heights(const Loader *loader);

// The lattice's cell on the ground, where a raster on it lies.
Xy cell_of_lattice(const Loader *loader, Raster where);

// Gives the grid its cell size and its place, and each map's facts its own. Also finds the longer
// side of the lattice.
bool cell_settle(const Loader *loader, Raster raster, double *longer_side_m, Error *error);

// values.c: the samples

// Scans the maps whole, before there is a grid.
bool values_scan_early(Loader *loader, Error *error);

// Scans the maps that are not yet. With `holds`, also reads their stored values onto the grid, and
// closes their files.
bool values_read(Loader *loader, Raster grid, bool holds, Error *error);

// bounds.c: the heights

// Chooses base_m, turns what is held into metres above it, and sets the floor and the bounds.
// `on_grid` gets each map's range there.
bool bounds_settle(Loader *loader, Range *on_grid, Error *error);
