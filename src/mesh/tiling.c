#include "mesh/tiling.h"

#include "terrain/regions.h"

// The last part that begins at or before a sample.
static int part_of(int samples, int parts, int sample) {
    int64_t part = ((int64_t)(sample + 1) * parts - 1) / (samples - 1);
    return min_int((int)part, parts - 1);
}

Region tile_region(const Grid *grid, int tile) {
    return region_part(grid_region(grid), tiles_across(grid), tiles_down(grid), tile);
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
