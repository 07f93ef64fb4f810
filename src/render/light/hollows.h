// How deep each sample lies among its surroundings, which is about how much sky it cannot see.
#pragma once

#include "terrain/terrain.h"

// Positive in valleys, negative on ridges, and 0 on any plane. Roughly the slope up to the skyline.
// It is linear in the heights, so the hollows of a blend are the blend of the hollows. Features
// smaller than `finest` cells are passed over.
bool hollows_measure(const float *heights, const Grid *grid, int finest, float *hollows,
                     Error *error);
