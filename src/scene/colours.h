// The colours of the change and slope modes.
#pragma once

#include "scene/view.h"
#include "shaders/constants.h"

typedef struct {
    uint8_t r, g, b, a; // sRGB, and straight alpha
} Colour;

// `along` runs from 0 to 1: from the greatest loss to the greatest gain, or from level to steep.
Colour scale_colour(Mode mode, double along);
