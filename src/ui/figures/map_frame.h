// What makes a picture of a grid a map: coordinates round it, a scale bar and a north arrow.
#pragma once

#include "terrain/terrain.h"
#include "ui/figures/plot.h"

// The largest area of that shape in the middle of another.
Area map_area_within(const Terrain *terrain, Area room);

// Fits the map and its axes into `room`, and returns what they take of it.
Area map_frame_fit(Page *page, Plot *frame, const Terrain *terrain, Area room);

enum { BEARINGS_HEIGHT = 32 };

// Draws a scale bar for the map in a frame, and a north arrow to its right, in an area so high.
void map_draw_bearings(Page *page, const Plot *frame, const Terrain *terrain, Area area);
