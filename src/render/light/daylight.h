// The colours of sun and sky, in linear light, for a sun at some elevation.
#pragma once

#include "scene/style.h"

typedef struct {
    Vec3 sun, sky;        // what falls on white ground that faces each
    Vec3 zenith, horizon; // the sky itself
    Vec3 glow;            // added to it around the sun
} Daylight;

Daylight daylight_at(const Atmosphere *atmosphere, double elevation_deg);
