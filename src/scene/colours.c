#include "scene/colours.h"

static double light_from_srgb(double share) {
    return share <= 0.04045 ? share / 12.92 : pow((share + 0.055) / 1.055, 2.4);
}

Vec3 colour_from_srgb(double r, double g, double b) {
    return (Vec3){light_from_srgb(r / 255), light_from_srgb(g / 255), light_from_srgb(b / 255)};
}

double light_to_srgb(double light) {
    return light <= 0.0031308 ? light * 12.92 : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

Colour scale_colour(Mode mode, double along) {
    const uint8_t(*stops)[3] = modes[mode].scale;
    double at = clamp(along, 0, 1) * (SCALE_STOPS - 1);
    int stop = min_int((int)at, SCALE_STOPS - 2);
    uint8_t rgb[3];
    for (int i = 0; i < 3; i++)
        rgb[i] = (uint8_t)(lerp(stops[stop][i], stops[stop + 1][i], at - stop) + 0.5);
    return (Colour){rgb[0], rgb[1], rgb[2], 255};
}
