// A style fitted to a terrain: the heights that its bands refer to, and the colours that follow.
#pragma once

#include "scene/style.h"
#include "scene/view.h"

typedef struct {
    const Style *style;
    const Ramp *ramp;     // which takes the place of the style's covers; or NULL
    double low_m, span_m; // altitude 0, and from there to altitude 1
    double snow_line;     // an altitude; INFINITY for none
    double water_m;       // -INFINITY for none
    double shore_m;       // how far above that the shore reaches
} Land;

Land land_of(const View *view, const Terrain *terrain, const Materials *materials);

static inline double land_altitude(const Land *land, double height_m) {
    return (height_m - land->low_m) / land->span_m;
}

// What the ground at a point is judged by.
typedef struct {
    double height_m;                     // a true one
    double steepness, hollowness, noise; // as in a Place
} LandPoint;

// These follow shaders/rules.h, and leave out only the grain, which is finer than a cell.

// In linear light.
Vec3 land_colour(const Land *land, LandPoint point);

// They sum to 1.
void land_layer_weights(const Land *land, LandPoint point, double weights[MAX_LAYERS]);
