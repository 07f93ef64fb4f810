// Colours that the CPU needs: the scales of the change and slope modes, and the ground's.
#pragma once

#include "scene/view.h"

typedef struct {
    uint8_t r, g, b, a; // sRGB, and straight alpha
} Colour;

// The slope that takes the strongest colour. shaders/ground.frag has it too.
enum { STEEPEST_DEG = 60 };

// `along` runs from 0 to 1: from the greatest loss to the greatest gain, or from level to steep.
Colour scale_colour(Mode mode, double along);

// The ground's colour in linear light, for a mesh. A plain twin of shaders/land.glsl, with its
// arguments, that leaves out the hollows and the noise.
Vec3 land_colour(double altitude, double steepness);
