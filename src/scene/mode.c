#include "scene/mode.h"

#include "shaders/constants.h"

// Lightness falls steadily away from "nothing", so that both scales can be read without hue, and
// red against blue stays apart in every common kind of colour blindness.
static const uint8_t change_stops[SCALE_STOPS][3] = {
    {128, 14, 30},   {208, 74, 58},  {244, 170, 136}, {240, 238, 234},
    {150, 196, 226}, {58, 130, 194}, {14, 54, 122}};
static const uint8_t slope_stops[SCALE_STOPS][3] = {
    {244, 244, 226}, {244, 220, 130}, {240, 168, 78}, {220, 108, 72},
    {172, 58, 96},   {108, 34, 110},  {40, 20, 72}};

const ModeTraits modes[MODE_COUNT + 1] = {
    [MODE_SHADED] = {.name = "shaded",
                     .is_landscape = true,
                     .is_sunlit = true,
                     .has_shadows = true,
                     .sky_azimuths = 16},
    [MODE_CHANGE] = {.name = "change",
                     .is_sunlit = true,
                     .has_shadows = true,
                     .compares = true,
                     .scale = change_stops,
                     .title = "Change in height, m"},
    [MODE_SLOPE] = {.name = "slope",
                    .is_sunlit = true,
                    .scale = slope_stops,
                    .title = "Slope, degrees",
                    .scale_top = STEEPEST_DEG},
    [MODE_HILLSHADE] = {.name = "hillshade", .is_data = true, .is_sunlit = true},
    [MODE_NORMALS] = {.name = "normals", .is_data = true},
    [MODE_SKY] = {.name = "sky", .is_data = true, .sky_azimuths = 32},
};
