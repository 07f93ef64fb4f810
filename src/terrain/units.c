#include "terrain/units.h"

const char *const units_names[] = {
    [UNITS_RELATIVE] = "relative",
    [UNITS_M] = "m",
    [UNITS_CM] = "cm",
    [UNITS_MM] = "mm",
    [UNITS_FT] = "ft",
    [UNITS_US_FT] = "us-ft",
    [UNITS_DEPTH] = "depth",
    [UNITS_TERRAIN_RGB] = "terrain-rgb",
    [UNITS_TERRARIUM] = "terrarium",
    [UNITS_RG16] = "rg16",
    [UNITS_CHANGE] = "change",
    [UNITS_UNSTATED] = NULL,
};

const UnitsMeaning units_meanings[UNITS_UNSTATED + 1] = {
    [UNITS_RELATIVE] = {.metres = 0},
    [UNITS_M] = {.metres = 1},
    [UNITS_CM] = {.metres = 0.01},
    [UNITS_MM] = {.metres = 0.001},
    [UNITS_FT] = {.metres = FOOT_M},
    [UNITS_US_FT] = {.metres = US_FOOT_M},
    [UNITS_DEPTH] = {.metres = -1},
    [UNITS_TERRAIN_RGB] = {.metres = 1, .colour_code = COLOUR_TERRAIN_RGB, .is_web_tile = true},
    [UNITS_TERRARIUM] = {.metres = 1, .colour_code = COLOUR_TERRARIUM, .is_web_tile = true},
    [UNITS_RG16] = {.metres = 0, .colour_code = COLOUR_RG16},
    [UNITS_CHANGE] = {.metres = 1, .is_change = true},
};
