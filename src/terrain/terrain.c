#include "terrain/terrain.h"

#include <stdlib.h>

void terrain_free(Terrain *terrain) {
    for (int i = 0; i < MAX_MAPS; i++) {
        free(terrain->heights[i]);
        free(terrain->facts[i].path);
    }
    paths_free(&terrain->files);
    *terrain = (Terrain){0};
}
