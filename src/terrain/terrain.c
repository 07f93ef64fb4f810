#include "terrain/terrain.h"

#include <stdlib.h>

#include "terrain/whole.h"

void terrain_free(Terrain *terrain) {
    for (int i = 0; i < MAX_MAPS; i++) {
        free(terrain->held[i]);
        free(terrain->heights[i]);
        free(terrain->facts[i].path);
    }
    free(terrain->voids);
    free(terrain->areas.m2);
    free(terrain->georef.crs.wkt);
    paths_free(&terrain->files);
    *terrain = (Terrain){0};
}

Xy terrain_coordinates(const Terrain *terrain, double x, double z) {
    return affine_apply(&terrain->georef.to_map,
                        (Xy){grid_col(&terrain->grid, x), grid_row(&terrain->grid, z)});
}

void terrain_peek(const Terrain *terrain, int map, Region region, float *out) {
    Region inside = region_overlap(region, grid_region(&terrain->grid));
    for (size_t i = 0; i < area_of(region.cols, region.rows); i++)
        out[i] = NAN;
    for (int row = inside.row; row < inside.row + inside.rows; row++)
        memcpy(out + index_of(inside.col - region.col, row - region.row, region.cols),
               terrain->held[map] + index_of(inside.col, row, terrain->grid.cols),
               (size_t)inside.cols * sizeof *out);
}

bool terrain_read(const Terrain *terrain, int map, Region region, float *out, Error *error) {
    terrain_peek(terrain, map, region, out);
    return terrain_check(terrain, error);
}

bool terrain_check(const Terrain *terrain, Error *error) {
    (void)terrain, (void)error;
    return true;
}

int terrain_block_count(const Terrain *terrain) {
    return divide_up(terrain->grid.cols, 2048) * divide_up(terrain->grid.rows, 512);
}

Region terrain_block(const Terrain *terrain, int index) {
    div_t place = div(index, divide_up(terrain->grid.cols, 2048));
    return region_overlap((Region){place.rem * 2048, place.quot * 512, 2048, 512},
                          grid_region(&terrain->grid));
}

bool terrain_count_voids(const Terrain *terrain, uint64_t *count, Progress *progress,
                         Error *error) {
    (void)progress;
    bool ok = terrain_make_whole(terrain, error);
    *count = terrain->void_count;
    return ok;
}
