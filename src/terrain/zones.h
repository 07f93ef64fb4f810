// Polygons on the grid, and the samples in them. A sample is in a polygon if its centre is. One on
// a border belongs to the polygon east or south of it, so neighbours never share a sample.
#pragma once

#include "formats/outlines.h"
#include "terrain/terrain.h"

// Reads polygons, and turns their points into columns and rows of the grid. `name_field` may be
// NULL. Whether or not it succeeds, call outlines_free.
bool zones_load(Outlines *zones, const Terrain *terrain, const char *path, const char *name_field,
                Notices *notices, Error *error);

// Turns the points of an outline into columns and rows, from coordinates of terrain/coordinates.h.
bool zone_place(Outline *zone, const Terrain *terrain, const Affine *to_coordinates, Error *error);

// The part of a region that a zone's bounds cover. It may be empty.
Region zone_reach(const Outline *zone, Region region);

// Fills `inside` with a number for each sample of a region, which is 0 if it is not in the zone.
void zone_mask(const Outline *zone, Region region, int *inside);

// The smallest of the zones that holds a point, or -1.
int zones_find(const Outlines *zones, Xy point);

// Sets `marks` to `mark` at each sample of a region that is in any of the zones. `scratch` has room
// for the region.
void zones_mark(const Outlines *zones, Region region, uint8_t mark, uint8_t *marks, int *scratch);
