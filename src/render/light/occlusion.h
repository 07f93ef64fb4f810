// Ambient occlusion: how deep each sample lies among its surroundings, which is about how much sky
// it cannot see.
#pragma once

#include "base/error.h"
#include "terrain/grid.h"

// Positive in valleys, negative on ridges, and 0 on any plane. Roughly the slope up to the skyline.
// It is linear in the heights, so that of a blend is the blend of the two. Features
// smaller than `finest` cells are passed over.
bool occlusion_measure(const float *heights, const Grid *grid, int finest, float *occlusion,
                       Error *error);
