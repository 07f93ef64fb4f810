// The camera between its key frames: smooth in position and in direction.
#pragma once

#include "scene/camera.h"

typedef struct {
    double time_s;
    Camera camera;
    bool is_aimed; // on the leg that starts here, it keeps looking at the moving target
} DollyKey;

// Its keys are at times that rise.
typedef struct {
    DollyKey *keys;
    int count;
} Dolly;

// Call it once the times and the cameras are filled in.
void dolly_prepare(Dolly *dolly);

// At a time on the leg from a key to the next. It is a perspective camera, with the key's lens.
Camera dolly_camera(const Dolly *dolly, int leg, double time_s);
