// Draws what lies around the ground: its side walls, and the sky.
#pragma once

#include "render/frame.h"

// Zero is ready: it sets itself up when first drawn.
typedef struct {
    Geometry wall_geometry, sky_geometry;
} SurroundPass;

// Call it after the ground, so that only the pixels left over pay for the sky.
bool surround_draw(SurroundPass *pass, const Frame *frame, Error *error);
void surround_free(SurroundPass *pass);
