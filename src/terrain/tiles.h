// The maps of a terrain that is too large to hold: its open files, and a cache of small tiles.
#pragma once

#include "terrain/input.h"
#include "terrain/terrain.h"

// Takes over the inputs, an array for free(), if it succeeds. `on_grid` has each map's range.
Tiles *tiles_create(Input *inputs, const Range *on_grid, int count, Region grid, size_t cache_bytes,
                    Error *error);

// Safe on NULL.
void tiles_close(Tiles *tiles);

// These are terrain_read, terrain_peek and terrain_check, for regions within the grid.
bool tiles_read(const Tiles *tiles, int map, Region region, float *out, Error *error);
void tiles_peek(Tiles *tiles, int map, Region region, float *out);
bool tiles_check(Tiles *tiles, Error *error);

uint64_t tiles_count_voids(const Tiles *tiles, int map);
