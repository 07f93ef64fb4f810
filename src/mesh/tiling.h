// Cuts a grid into nearly equal tiles, which are counted in rows from the north-west.
#pragma once

#include "mesh/delaunay.h"
#include "terrain/grid.h"

// The most cells along a tile. Smaller ones fit the cache better, but seams cost triangles.
enum { MESH_TILE_CELLS = 512 };

static inline int tiles_across(const Grid *grid) {
    return divide_up(grid->cols - 1, MESH_TILE_CELLS);
}
static inline int tiles_down(const Grid *grid) {
    return divide_up(grid->rows - 1, MESH_TILE_CELLS);
}
static inline int tile_count(const Grid *grid) {
    return tiles_across(grid) * tiles_down(grid);
}

// The corners of all its cells, so neighbours share the samples along a seam.
Region tile_region(const Grid *grid, int tile);

// The same without its east and south seams, so every sample has one tile.
Region tile_own_region(const Grid *grid, int tile);

// The tile that has a sample in its own region.
int tile_of(const Grid *grid, Site site);
