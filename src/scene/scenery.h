// A terrain made ready for drawing. It is built with no GL, so that a worker can build the next
// one while this one is on show.
#pragma once

#include "scene/rim.h"
#include "scene/view.h"
#include "scene/zone_marks.h"

typedef struct {
    const Terrain *terrain;
    const Materials *materials;
    Pyramid pyramid;
    Rim rim;
    ZoneMarks zones; // none, unless zone_marks_build is called on it after scenery_build
} Scenery;

// The terrain and the materials must outlive it. Whether or not it succeeds, call scenery_free.
bool scenery_build(Scenery *scenery, const Terrain *terrain, const Materials *materials,
                   Progress *progress, Error *error);
void scenery_free(Scenery *scenery);

// These go down the quadtree, so they read little of a vast map. What cannot be read is void.

// Where a ray first goes into the ground of a pose from above. False if it does not.
bool scenery_pick(const Scenery *scenery, const Surface *surface, Vec3 origin, Vec3 direction,
                  Vec3 *hit);

// The same for the ray through a pixel of a view, on its own side of any wipe.
bool scenery_pick_pixel(const Scenery *scenery, const View *view, Xy pixel, Vec3 *hit);

// The sample on the ground that is nearest to a point, as seen from above. False if there is none.
bool scenery_nearest_ground(const Scenery *scenery, const Surface *surface, Vec3 point,
                            Vec3 *nearest);
