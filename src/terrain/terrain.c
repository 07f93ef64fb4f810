#include "terrain/terrain.h"

#include <stdlib.h>

void terrain_free(Terrain *terrain) {
    for (int i = 0; i < MAX_MAPS; i++) {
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
