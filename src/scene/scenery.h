// A terrain made ready for drawing. It is built with no GL, so that a worker can build the next
// one while this one is on show.
#pragma once

#include "scene/quadtree.h"
#include "scene/view.h"
#include "terrain/drape.h"

typedef struct {
    const Terrain *terrain;
    const Terrain *drawn;
    const Drapes *drapes;
    Quadtree tree;
} Scenery;

// The terrain and the drapes must outlive it. Whether or not it succeeds, call scenery_free.
bool scenery_build(Scenery *scenery, const Terrain *terrain, const Drapes *drapes,
                   Progress *progress, Error *error);
void scenery_free(Scenery *scenery);

// Where a ray first goes into the ground of a pose from above. False if it does not.
bool scenery_pick(const Scenery *scenery, const Surface *surface, Vec3 origin, Vec3 direction,
                  Vec3 *hit);
