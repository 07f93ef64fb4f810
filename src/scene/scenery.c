#include "scene/scenery.h"

#include "terrain/raycast.h"
#include "terrain/whole.h"

bool scenery_build(Scenery *scenery, const Terrain *terrain, const Drapes *drapes,
                   Progress *progress, Error *error) {
    (void)progress;
    *scenery = (Scenery){.terrain = terrain, .drawn = terrain, .drapes = drapes};
    return terrain_make_whole(terrain, error) && quadtree_build(&scenery->tree, terrain, error);
}

void scenery_free(Scenery *scenery) {
    quadtree_free(&scenery->tree);
    *scenery = (Scenery){0};
}

bool scenery_pick(const Scenery *scenery, const Surface *surface, Vec3 origin, Vec3 direction,
                  Vec3 *hit) {
    (void)scenery;
    return surface_raycast(surface, origin, direction, hit);
}
