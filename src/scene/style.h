// What the ground is made of, and what sky it lies under. The shaders, the colours of exported
// meshes and the help all read one table, so a new style is a new row of style.c.
#pragma once

#include "base/maths.h"

// What a cover goes by. Altitude runs from 0 at the lowest ground to 1 at the highest. Steepness is
// 1 less the cosine of the slope: 0.13 at 30 degrees, and 0.29 at 45. Hollowness and noise lie
// around 0, and seldom pass 0.4.
typedef struct {
    double altitude, steepness, hollowness, noise;
} Place;

// Something that lies over the ground, such as a wood. A place has a score, which is the sum of its
// traits, each times its weight. The cover fades in from one score to another.
typedef struct {
    Vec3 colour;      // in linear light
    double rockiness; // from 0, for turf or sand, to 1, for bare rock with cracks and strata
    Place weights;
    double from, to;
} Cover;

enum { MOST_COVERS = 6 };

typedef struct {
    double air;    // 1, or 0 for a black sky and a white sun
    double haze;   // how thick it is, beside that of a clear day
    double colour; // how much of their colour the sun and the sky keep, from 0 to 1
    Vec3 tint;     // multiplies the sky toward the horizon, and the haze
} Atmosphere;

typedef struct {
    const char *name;
    Vec3 ground;               // where nothing covers it
    Cover covers[MOST_COVERS]; // each lies over those before; the unused ones are zero
    double snow_line;          // an altitude; INFINITY for none
    bool has_snowcaps;         // its snow keeps to what stands out from most of the ground
    Vec3 shore;                // at the water's edge, and under it
    Vec3 shallow_water, deep_water;
    Vec3 walls;    // the model's sides
    double grain;  // the strength of the made-up detail; 0 leaves only the map's own
    double strata; // how plainly its rock is bedded
    Atmosphere atmosphere;
} Style;

// The first is the default. Ends with a row that has no name.
extern const Style styles[];

int style_cover_count(const Style *style);

// Its scores count from the snow line, and it lies over every style's own covers.
extern const Cover SNOW;
