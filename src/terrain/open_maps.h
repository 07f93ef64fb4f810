// The maps of a terrain that is too large to hold: its open files, and a cache of small tiles.
#pragma once

#include "terrain/input.h"
#include "terrain/terrain.h"

// Takes over the inputs, an array for free(), if it succeeds. `on_grid` has each map's range.
OpenMaps *open_maps_create(Input *inputs, const Range *on_grid, int count, Region grid,
                           size_t cache_bytes, Error *error);

// Safe on NULL.
void open_maps_close(OpenMaps *maps);

// These are terrain_read, terrain_peek and terrain_check, for regions within the grid.
bool open_maps_read(const OpenMaps *maps, int map, Region region, float *out, Error *error);
void open_maps_peek(OpenMaps *maps, int map, Region region, float *out);
bool open_maps_check(OpenMaps *maps, Error *error);

uint64_t open_maps_count_voids(const OpenMaps *maps, int map);
