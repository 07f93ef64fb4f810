// Colours in sRGB, and those of the change and slope modes.
#pragma once

#include "scene/view.h"
#include "shaders/constants.h"

typedef struct {
    uint8_t r, g, b, a; // sRGB, and straight alpha
} Colour;

// From channels of 0 to 255 to linear light.
Vec3 colour_from_srgb(double r, double g, double b);

// The reverse, for one channel, but from 0 to 1.
double light_to_srgb(double light);

// `along` runs from 0 to 1: from the greatest loss to the greatest gain, or from level to steep.
Colour scale_colour(Mode mode, double along);
