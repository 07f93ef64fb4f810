#include "mesh/tiling.h"

#include <stdlib.h>

// Where one of `parts` begins along a side of so many samples.
static int part_start(int samples, int parts, int part) {
    return (int)((int64_t)(samples - 1) * part / parts);
}

// The last part that begins at or before a sample.
static int part_of(int samples, int parts, int sample) {
    int64_t part = ((int64_t)(sample + 1) * parts - 1) / (samples - 1);
    return min_int((int)part, parts - 1);
}

Region tile_region(const Grid *grid, int tile) {
    int across = tiles_across(grid), down = tiles_down(grid);
    div_t place = div(tile, across);
    int west = part_start(grid->cols, across, place.rem);
    int east = part_start(grid->cols, across, place.rem + 1);
    int north = part_start(grid->rows, down, place.quot);
    int south = part_start(grid->rows, down, place.quot + 1);
    return (Region){.col = west, .row = north, .cols = east - west + 1, .rows = south - north + 1};
}

Region tile_own_region(const Grid *grid, int tile) {
    Region region = tile_region(grid, tile);
    if (region.col + region.cols < grid->cols)
        region.cols--;
    if (region.row + region.rows < grid->rows)
        region.rows--;
    return region;
}

int tile_of(const Grid *grid, Site site) {
    int across = tiles_across(grid);
    return part_of(grid->rows, tiles_down(grid), site.y) * across +
           part_of(grid->cols, across, site.x);
}
