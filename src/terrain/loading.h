// What the steps of terrain_load share.
#pragma once

#include "base/log.h"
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
    Georef base;      // its CRS is borrowed from a source
    bool has_degrees; // though no map has a CRS, as found before the maps were aligned
    Affine grid_to_base;
    Xy first_cell_in_base; // the first map's cell, measured in the base's
    Xy cell_m;             // the first map's cell on the ground; 0 until it is known
    Progress *progress;
} Loading;

static inline Raster raster_of(const Source *source) {
    return (Raster){.georef = source->georef, .cols = source->cols, .rows = source->rows};
}

// place.c: drops a CRS that cannot hold its map's coordinates, and finds the period of any other.
void place_check_crs(Input *input);

// place.c: whether a map with no CRS has coordinates that could be longitude and latitude.
bool place_fits_degrees(const Source *source);

// place.c: whether it takes the guess that they are degrees to tell how the maps overlap.
bool place_hangs_on_degrees(const Loading *loading);

// place.c: makes that guess, by the relief of the absolute maps.
void place_guess_degrees(Loading *loading, double relief_m);

// place.c: says what is done to bring a map into the base's CRS, or why it cannot be.
bool place_in_base(const Loading *loading, const Input *input, Error *error);

// align.c: chooses the base, from the headers.
bool align_base(Loading *loading, Error *error);

// align.c: chooses the grid, and checks it against the limits. A crop in world coordinates needs
// cell_m.
bool align_grid(Loading *loading, Error *error);

// values.c: reads one map's stored values onto the grid, with its voids. Maps are read side by
// side.
bool values_read(Loading *loading, int map, Error *error);

// scale.c: turns stored values into metres, and gives the grid its cell size.
bool scale_terrain(Loading *loading, Error *error);

// scale.c: sets cell_m, if that takes no look at the heights.
bool scale_cell_from_headers(Loading *loading);

// scale.c: what a map's values are, as far as its header and the options tell.
Values scale_stated_values(const Loading *loading, int map);
