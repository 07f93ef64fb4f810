#include "scene/colours.h"

Colour scale_colour(Mode mode, double along) {
    const uint8_t(*stops)[3] = modes[mode].scale;
    double at = clamp(along, 0, 1) * (SCALE_STOPS - 1);
    int stop = min_int((int)at, SCALE_STOPS - 2);
    uint8_t rgb[3];
    for (int i = 0; i < 3; i++)
        rgb[i] = (uint8_t)(lerp(stops[stop][i], stops[stop + 1][i], at - stop) + 0.5);
    return (Colour){rgb[0], rgb[1], rgb[2], 255};
}
