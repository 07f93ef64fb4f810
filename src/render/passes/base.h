// Draws what a model has where it stands: its underside, and its soft shadow on white.
#pragma once

#include "render/frame.h"

// Where a pose has ground, as a texture with a margin around the map. Zero is none.
typedef struct {
    GLuint texture; // red is 1 under the ground, and green is that blurred
    int maps[2];    // of the pose
    Grid grid;      // of its texels
    int margin;     // in texels
} Footprint;

bool base_draw_shadow(Passes *passes, const Frame *frame, Error *error);
bool base_draw_underside(Passes *passes, const Frame *frame, Error *error);
