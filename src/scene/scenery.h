// A terrain made ready for drawing. Immutable, and built with no GL, so that a worker can build
// the next one while this one is on show.
#pragma once

#include "scene/quadtree.h"
#include "scene/view.h"
#include "terrain/change.h"
#include "terrain/drape.h"

typedef struct {
    const Terrain *terrain;
    const Terrain *drawn; // the same, unless that is too large for the GPU
    Terrain *reduced;     // what `drawn` then points to
    Quadtree tree;
    Drapes drapes;
    Paths files;              // of both the terrain and the drapes
    Change changes[MAX_MAPS]; // from each map to the next
} Scenery;

// The terrain must outlive the scenery. Whether or not it succeeds, call scenery_free.
bool scenery_build(Scenery *scenery, const Terrain *terrain, const Paths *textures,
                   int largest_texture, Notices *notices, Error *error);
void scenery_free(Scenery *scenery);

// The change that takes the strongest colour in a view.
double scenery_range_m(const Scenery *scenery, const View *view);
