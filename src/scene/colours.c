#include "scene/colours.h"

#include "base/memory.h"

Colour scale_colour(Mode mode, double along) {
    const uint8_t(*stops)[3] = mode_traits[mode].scale;
    double at = clamp(along, 0, 1) * (SCALE_STOPS - 1);
    int stop = min_int((int)at, SCALE_STOPS - 2);
    uint8_t rgb[3];
    for (int i = 0; i < 3; i++)
        rgb[i] = (uint8_t)(lerp(stops[stop][i], stops[stop + 1][i], at - stop) + 0.5);
    return (Colour){rgb[0], rgb[1], rgb[2], 255};
}

// shaders/constants.h says what these mean.
static const struct {
    Vec3 colour;
    struct {
        double altitude, steepness, hollowness, noise;
    } weights;
    struct {
        double from, to;
    } scores;
} covers[] = {
    {{WOOD_COLOUR}, {WOOD_WEIGHTS}, {WOOD_SCORES}},
    {{HEATH_COLOUR}, {HEATH_WEIGHTS}, {HEATH_SCORES}},
    {{SCREE_COLOUR}, {SCREE_WEIGHTS}, {SCREE_SCORES}},
    {{ROCK_COLOUR}, {ROCK_WEIGHTS}, {ROCK_SCORES}},
    {{SNOW_COLOUR}, {SNOW_WEIGHTS}, {SNOW_SCORES}},
};

Vec3 land_colour(double altitude, double steepness) {
    Vec3 colour = {MEADOW_COLOUR};
    for (int i = 0; i < COUNT_OF(covers); i++) {
        double score =
            covers[i].weights.altitude * altitude + covers[i].weights.steepness * steepness;
        double share =
            (score - covers[i].scores.from) / (covers[i].scores.to - covers[i].scores.from);
        colour = vec3_lerp(colour, covers[i].colour, clamp(share, 0, 1));
    }
    return colour;
}
