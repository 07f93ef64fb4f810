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

// Where pixels are this many times too large for the grain's second octave, it has none at all.
#define GRAIN_FADED 5

// The stops in each row of a ramp's texture.
#define RAMP_ROW 256

// The texels in each row of the texture of the zones' borders, and how deep its quadtrees go.
#define BORDER_ROW 1024
#define BORDER_DEPTH 20

// The byte that stands for 0 in the light map's occlusion and noise.
#define LIGHT_MAP_ZERO 128

#endif
