// A short flight from one camera to another, which eases in and out.
#pragma once

#include "scene/camera.h"

// Zero has arrived.
typedef struct {
    Camera from, to;
    double left_s;
} Glide;

// Both are orthographic, or neither is.
Glide glide_between(Camera from, Camera to);

// Moves the camera on. False if it had already arrived.
bool glide_advance(Glide *glide, Camera *camera, double seconds);
