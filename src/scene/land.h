// A style fitted to a terrain: the heights that its bands refer to, and the colours that follow.
#pragma once

#include "scene/style.h"
#include "scene/view.h"

typedef struct {
    const Style *style;
    const Ramp *ramp;     // which takes the place of the style's covers; or NULL
    double low_m, span_m; // altitude 0, and from there to altitude 1
    double snow_line;     // an altitude; INFINITY for none
} Land;

Land land_of(const View *view, const Terrain *terrain, const Materials *materials);

static inline double land_altitude(const Land *land, double height_m) {
    return (height_m - land->low_m) / land->span_m;
}

// The ground's colour in linear light, for a mesh: shaders/land.glsl's, with no hollows or noise.
// The height is a true one, and the steepness is a Place's.
Vec3 land_colour(const Land *land, double height_m, double steepness);
