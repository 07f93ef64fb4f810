// Ambient occlusion: how deep each sample lies among its surroundings, which is about how much sky
// it cannot see.
#pragma once

#include "base/error.h"
#include "terrain/grid.h"

// Positive in valleys, negative on ridges, and 0 on any plane. Roughly the slope up to the skyline.
// It is linear in the heights, so that of a blend is the blend of the two. The grid has `finer`
// cells to each of the map's; features of under two of those, or a 400th of the map, are passed
// over.
bool occlusion_measure(const float *heights, const Grid *grid, int finer, float *occlusion,
                       Error *error);

// What the covers go by. It is in 255ths, and fits a signed byte.
static inline float occlusion_hollowness(float occlusion) {
    return 127 * occlusion / (1 + fabsf(occlusion));
}
