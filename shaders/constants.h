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

// The texels along a side of the grain's texture.
#define GRAIN_SIDE 512

// Where pixels are this many times too large for the grain's second octave, it has none at all.
#define GRAIN_FADED 5

// The stops in each row of a ramp's texture.
#define RAMP_ROW 256

// The texels in each row of the texture of the zones' borders, and how deep its quadtrees go.
#define BORDER_ROW 1024
#define BORDER_DEPTH 20

// The byte that stands for 0 in the light map's occlusion and noise.
#define LIGHT_MAP_ZERO 128

// The passes of sweep.frag, how many blocks of one level make one of the next, and the precision of
// its shear, which leaves room in an int for 4,096 rows.
#define SWEEP_LINES 0
#define SWEEP_UP 1
#define SWEEP_DOWN 2
#define SWEEP_PAINT 3
#define SWEEP_BLOCK 8
#define SWEEP_SHEAR_BITS 19

#endif
