// The outlines of zones on a map, with their names where those fit.
#pragma once

#include "formats/outlines.h"
#include "terrain/grid.h"
#include "ui/figures/page.h"

// The zones are in columns and rows of the grid, whose cells fill the area.
void map_draw_zones(Page *page, Area area, const Grid *grid, const Outlines *zones);
