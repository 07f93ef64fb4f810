// Where a ray meets the exact surface.
#pragma once

#include "terrain/surface.h"

// Finds the first point where the ray goes into the ground from above. It visits only the cells
// under the ray, so the cost grows with the map's side, not its area.
bool surface_raycast(const Surface *surface, Vec3 origin, Vec3 direction, Vec3 *hit);
