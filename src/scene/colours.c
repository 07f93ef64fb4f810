#include "scene/colours.h"

enum { STOPS = 7 };

// Lightness falls steadily away from "nothing", so that both scales can be read without hue, and
// red against blue stays apart in every common kind of colour blindness.
static const uint8_t change_stops[STOPS][3] = {{128, 14, 30},   {208, 74, 58},   {244, 170, 136},
                                               {240, 238, 234}, {150, 196, 226}, {58, 130, 194},
                                               {14, 54, 122}};
static const uint8_t slope_stops[STOPS][3] = {{244, 244, 226}, {244, 220, 130}, {240, 168, 78},
                                              {220, 108, 72},  {172, 58, 96},   {108, 34, 110},
                                              {40, 20, 72}};

Colour scale_colour(Mode mode, double along) {
    const uint8_t(*stops)[3] = mode == MODE_CHANGE ? change_stops : slope_stops;
    double at = clamp(along, 0, 1) * (STOPS - 1);
    int stop = min_int((int)at, STOPS - 2);
    uint8_t rgb[3];
    for (int i = 0; i < 3; i++)
        rgb[i] = (uint8_t)(lerp(stops[stop][i], stops[stop + 1][i], at - stop) + 0.5);
    return (Colour){rgb[0], rgb[1], rgb[2], 255};
}

static Vec3 toward(Vec3 colour, Vec3 other, double from, double to, double x) {
    return vec3_lerp(colour, other, clamp((x - from) / (to - from), 0, 1));
}

Vec3 land_colour(double altitude, double steepness) {
    const Vec3 meadow = {0.125, 0.175, 0.045}, wood = {0.042, 0.085, 0.03},
               heath = {0.2, 0.175, 0.075};
    const Vec3 scree = {0.27, 0.235, 0.19}, rock = {0.15, 0.125, 0.108}, snow = {0.56, 0.58, 0.62};
    Vec3 colour = toward(meadow, wood, -0.1, 0.32, 1.6 * steepness);
    colour = toward(colour, heath, 0.26, 0.48, altitude);
    colour = toward(colour, scree, 0.44, 0.6, altitude + 0.3 * steepness);
    colour = toward(colour, rock, 0.2, 0.34, steepness + 0.12 * altitude - 0.06);
    return toward(colour, snow, 0.63, 0.68, altitude - 0.45 * steepness);
}
