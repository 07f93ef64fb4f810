// Which sides of the zones each pixel of a frame must look at. A patch that any comes near gets a
// quadtree whose leaves list a few each, for shaders/borders.frag. It makes no GL call.
#pragma once

#include "render/lod/lod.h"
#include "scene/scenery.h"

// A branch is (first child, -1, 0, 0), and its four children follow each other in rows. A leaf is
// (first segment, count, reach in metres, 0). A segment is its two ends, in cells from the patch's
// first sample.
typedef struct {
    float parts[4];
} BorderTexel;

enum { NO_BORDERS = -1 };

// Zero is ready.
typedef struct {
    BorderTexel *texels;
    size_t count,
        capacity; // the count is 0 if the frame has no borders; there is room for whole rows
    int *roots;   // for each patch, a texel or NO_BORDERS
    size_t root_capacity;
} Borders;

// For the patches that were last chosen.
bool borders_sort(Borders *borders, Lod *lod, const Scenery *scenery, const Shot *shot,
                  Error *error);
void borders_free(Borders *borders);

// From the middle of a line to where it has faded out. It grows with a large picture, as text does.
static inline double border_radius_px(Size size) {
    return 2.1 * clamp(fmin(size.width / 1400.0, size.height / 840.0), 1, 8);
}
