// The axis along which a terrain's maps follow one another: their dates, or else their names.
#pragma once

#include "terrain/terrain.h"
#include "ui/figures/axis.h"

// Where a map is on it: its day, or its number.
double time_of_map(const Terrain *terrain, int map);

// Sets the range, the title, and any names, as they fit on an axis about so long.
void time_axis_set_up(Page *page, PlotAxis *axis, const Terrain *terrain, double length);

// At round dates, or at as many of the maps as can be named.
void time_axis_tick(Page *page, PlotAxis *axis, const Terrain *terrain, double length);
