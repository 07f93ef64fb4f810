#include "scene/style.h"

// All of it was chosen by eye.
// clang-format off
const Style styles[] = {
    {.name = "alpine",
     .ground = {0.122, 0.162, 0.048},
     .covers = {
         // colour              rock  altitude, steepness,        from,  to
         //                           hollowness, noise
         {{0.036, 0.07,  0.02},  0,    {0,     1.6, 0.8,   -0.9},  -0.02, 0.24},   // wood
         {{0.19,  0.168, 0.07},  0,    {1,     0,   -0.35, 0.3},   0.28,  0.46},   // heath
         {{0.17,  0.152, 0.13},  0.6,  {1,     0.3, -0.35, 0.3},   0.48,  0.56},   // scree
         {{0.11,  0.098, 0.088}, 1,    {-0.06, 1,   -0.1,  0.2},   0.225, 0.255}}, // rock
     .snow_line = 0.62,
     .has_snowcaps = true,
     .shore = {0.42, 0.35, 0.22},
     .shallow_water = {0.03, 0.19, 0.19},
     .deep_water = {0.006, 0.036, 0.075},
     .walls = {0.115, 0.075, 0.048},
     .grain = 1,
     .strata = 0.45,
     .atmosphere = {.air = 1, .haze = 1, .colour = 1, .tint = {1, 1, 1}}},

    {.name = "desert",
     .ground = {0.36, 0.225, 0.11},
     .covers = {
         {{0.33,  0.135, 0.06},  0.2,  {1,     0.5, 0,     0.15},  0.3,   0.5},    // red earth
         {{0.42,  0.29,  0.16},  0.2,  {1,     0,   0,     0.1},   0.72,  0.8},    // pale caprock
         {{0.17,  0.135, 0.06},  0,    {0,     -3,  0.5,   -1},    0.05,  0.3},    // scrub
         {{0.3,   0.115, 0.055}, 1,    {0,     1,   -0.06, 0.16},  0.13,  0.17},   // sandstone
         {{0.43,  0.27,  0.15},  1,    {1,     0.3, 0,     0.08},  0.93,  0.97}},  // limestone
     .snow_line = INFINITY,
     .shore = {0.48, 0.36, 0.21},
     .shallow_water = {0.05, 0.2, 0.16},
     .deep_water = {0.008, 0.055, 0.08},
     .walls = {0.17, 0.08, 0.042},
     .grain = 1,
     .strata = 1,
     .atmosphere = {.air = 1, .haze = 0.9, .colour = 1, .tint = {1.14, 1, 0.86}}},

    {.name = "arctic",
     .ground = {0.115, 0.1, 0.055},
     .covers = {
         {{0.065, 0.075, 0.04},  0,    {-1,    -1,  0.8,   -0.8},  -0.05, 0.15},   // moss
         {{0.115, 0.108, 0.105}, 0.5,  {1,     1.2, -0.2,  0.3},   0.17,  0.26},   // scree
         {{0.065, 0.062, 0.066}, 1,    {0,     1,   -0.25, 0.22},  0.15,  0.18}},  // rock
     .snow_line = 0.24,
     .shore = {0.13, 0.125, 0.12},
     .shallow_water = {0.02, 0.06, 0.075},
     .deep_water = {0.005, 0.02, 0.042},
     .walls = {0.07, 0.066, 0.07},
     .grain = 1,
     .strata = 0.7,
     .atmosphere = {.air = 1, .haze = 1.1, .colour = 0.85, .tint = {0.95, 1.02, 1.08}}},

    {.name = "moon",
     .ground = {0.085, 0.085, 0.087},
     .covers = {
         {{0.15,  0.148, 0.145}, 0.15, {1,     0,   -0.5,  0.5},   0.1,   0.7},    // highland
         {{0.22,  0.218, 0.215}, 0.4,  {0,     1,   -0.15, 0.15},  0.03,  0.2},    // fresh ejecta
         {{0.16,  0.16,  0.16},  1,    {0,     1,   -0.06, 0.25},  0.27,  0.31}},  // rock
     .snow_line = INFINITY,
     .shore = {0.085, 0.085, 0.087},
     .shallow_water = {0.02, 0.06, 0.09},
     .deep_water = {0.005, 0.02, 0.05},
     .walls = {0.1, 0.1, 0.1},
     .grain = 0.8,
     .strata = 0,
     .atmosphere = {.air = 0, .haze = 0, .colour = 0, .tint = {1, 1, 1}}},

    {.name = "clay",
     .ground = {0.3, 0.3, 0.3},
     .snow_line = INFINITY,
     .shore = {0.3, 0.3, 0.3},
     .shallow_water = {0.07, 0.19, 0.27},
     .deep_water = {0.02, 0.07, 0.16},
     .walls = {0.16, 0.16, 0.16},
     .atmosphere = {.air = 1, .haze = 0.4, .colour = 0, .tint = {1, 1, 1}}},

    {0},
};
// clang-format on

// It slides off steep ground, and lasts in hollows.
const Cover SNOW = {.colour = {0.56, 0.58, 0.62},
                    .weights = {.altitude = 1, .steepness = -0.5, .hollowness = 0.25, .noise = 0.2},
                    .from = -0.03,
                    .to = -0.015};

int style_cover_count(const Style *style) {
    int count = 0;
    while (count < MOST_COVERS && style->covers[count].from < style->covers[count].to)
        count++;
    return count;
}
