// The colour scales of the change and slope modes, shared by the ground and the legends.
#pragma once

#include "scene/view.h"

typedef struct {
    uint8_t r, g, b, a; // sRGB, and straight alpha
} Colour;

// The slope that takes the strongest colour. shaders/ground.frag has it too.
enum { STEEPEST_DEG = 60 };

// `along` runs from 0 to 1: from the greatest loss to the greatest gain, or from level to steep.
Colour scale_colour(Mode mode, double along);
