#include "scene/scenery.h"

#include "base/memory.h"
#include "terrain/reduce.h"

static bool reduce(Scenery *scenery, int side, Notices *notices, Error *error) {
    const Terrain *terrain = scenery->terrain;
    scenery->drawn = scenery->reduced = allocate(1, sizeof(Terrain), error);
    if (!scenery->reduced || !terrain_reduce(terrain, side, scenery->reduced, error))
        return false;
    notices_add(notices,
                "%d x %d samples are past this GPU's limit of %d a side, and are drawn as %d x %d; "
                "measurements and exports use them all",
                terrain->grid.cols, terrain->grid.rows, side, scenery->drawn->grid.cols,
                scenery->drawn->grid.rows);
    return true;
}

bool scenery_build(Scenery *scenery, const Terrain *terrain, const Paths *textures,
                   int largest_texture, Notices *notices, Error *error) {
    *scenery = (Scenery){.terrain = terrain, .drawn = terrain};
    bool fits = max_int(terrain->grid.cols, terrain->grid.rows) <= largest_texture;
    for (int map = 0; map + 1 < terrain->map_count; map++)
        if (!change_measure(&scenery->changes[map], terrain, map, 0, error))
            return false;
    return drapes_load(&scenery->drapes, terrain, textures, largest_texture, notices, error) &&
           paths_add_all(&scenery->files, &terrain->files, error) &&
           paths_add_all(&scenery->files, &scenery->drapes.files, error) &&
           (fits || reduce(scenery, largest_texture, notices, error)) &&
           quadtree_build(&scenery->tree, scenery->drawn, error);
}

void scenery_free(Scenery *scenery) {
    if (scenery->reduced)
        terrain_free(scenery->reduced);
    free(scenery->reduced);
    quadtree_free(&scenery->tree);
    paths_free(&scenery->files);
    drapes_free(&scenery->drapes);
    *scenery = (Scenery){0};
}

double scenery_range_m(const Scenery *scenery, const View *view) {
    double fitted_m = scenery->changes[view_pair(view, scenery->terrain->map_count)].range_m;
    return view->range_m > 0 ? view->range_m : (fitted_m > 0 ? fitted_m : 1);
}
