// Colours in sRGB, and those of the change and slope modes.
#pragma once

#include "scene/view.h"
#include "shaders/constants.h"

typedef struct {
    uint8_t r, g, b, a; // sRGB, and straight alpha
} Colour;

// An opaque colour between two, blended as they are stored and not in linear light.
static inline Colour colour_lerp(Colour a, Colour b, double share) {
    return (Colour){(uint8_t)lerp(a.r, b.r, share), (uint8_t)lerp(a.g, b.g, share),
                    (uint8_t)lerp(a.b, b.b, share), 255};
}

// From channels of 0 to 255 to linear light.
Vec3 colour_from_srgb(double r, double g, double b);

// The reverse, for one channel, but from 0 to 1.
double light_to_srgb(double light);

// `along` runs from 0 to 1: from the greatest loss to the greatest gain, or from level to steep.
Colour scale_colour(Mode mode, double along);
