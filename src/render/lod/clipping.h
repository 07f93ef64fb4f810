// Near and far planes.
#pragma once

#include "scene/camera.h"

enum { MAX_SLICES = 4 };

// A 24-bit depth buffer cannot serve both the ground underfoot and hills 200 km away, so the depth
// is cut into slices, nearest first, each with its own planes and its own share of the buffer.
typedef struct {
    int count;
    struct {
        double near_m, far_m;
    } slices[MAX_SLICES];
} Clipping;

// Planes that hold all of a box.
Clipping clipping_for(const Camera *camera, Box box);
