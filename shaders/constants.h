// Facts that both the C code and the shaders need, in the part of C that is also GLSL.
#ifndef CONSTANTS_H
#define CONSTANTS_H

// Cells each way in a patch, the piece of flat grid that is drawn over and over.
#define PATCH_CELLS 4

// A sample's void bits tell of it and of the neighbours that drawing it depends on.
#define VOID_HERE 1
#define VOID_EAST 2
#define VOID_SOUTH 4
#define VOID_SOUTH_EAST 8
#define VOID_WEST 16
#define VOID_NORTH 32

// The slope that takes the strongest colour in the slope mode.
#define STEEPEST_DEG 60

// Every so many contours, one is bolder.
#define INDEX_CONTOUR 5

// The byte that stands for 0 in the light map's occlusion and noise.
#define LIGHT_MAP_ZERO 128

// The ground is meadow, with covers laid over it in the order below. Colours are in linear light.
// A cover has a score: the sum of a place's altitude, steepness, hollowness and noise, each times
// its weight. It fades in between two scores.
#define MEADOW_COLOUR 0.125, 0.175, 0.045

#define WOOD_COLOUR 0.042, 0.085, 0.03
#define WOOD_WEIGHTS 0.0, 1.6, 0.8, -0.9
#define WOOD_SCORES -0.1, 0.32

#define HEATH_COLOUR 0.2, 0.175, 0.075
#define HEATH_WEIGHTS 1.0, 0.0, -0.35, 0.3
#define HEATH_SCORES 0.26, 0.48

#define SCREE_COLOUR 0.27, 0.235, 0.19
#define SCREE_WEIGHTS 1.0, 0.3, -0.35, 0.3
#define SCREE_SCORES 0.44, 0.6

#define ROCK_COLOUR 0.15, 0.125, 0.108
#define ROCK_WEIGHTS 0.12, 1.0, -0.042, 0.156
#define ROCK_SCORES 0.26, 0.4

#define SNOW_COLOUR 0.56, 0.58, 0.62
#define SNOW_WEIGHTS 1.0, -0.45, 0.3, 0.22
#define SNOW_SCORES 0.63, 0.68

#endif
