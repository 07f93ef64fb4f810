// Where a ray meets the exact surface.
#pragma once

#include "terrain/surface.h"

typedef struct {
    Vec3 origin, direction;
    double near_m, far_m; // the stretch of it that counts, in lengths of `direction`
} Ray;

// Narrows the stretch to what is in a box, and a hair more. False if nothing is left.
bool ray_clip(Ray *ray, Box box);

// Finds the first point where the ray goes into the ground from above. It visits every cell under
// the stretch, so on a large map use scenery_pick.
bool surface_raycast(const Surface *surface, Ray ray, Vec3 *hit);
