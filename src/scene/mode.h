// What the ground's colour shows. A new mode is a name here, a row of mode.c, and a branch of main
// in shaders/ground.frag, under MODE_ and its name in capitals. Other code asks only for traits.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    MODE_SHADED,
    MODE_CHANGE,
    MODE_SLOPE,
    MODE_HILLSHADE,
    MODE_NORMALS,
    MODE_SKY,
    MODE_COUNT
} Mode;

enum { SCALE_STOPS = 7 };

typedef struct {
    const char *name;
    const uint8_t (*scale)[3]; // SCALE_STOPS colours in sRGB; or NULL
    const char *title;         // of the scale
    int scale_top;             // the scale runs from 0 to this, unless the mode compares
    int sky_azimuths;          // in which the skyline is sought; 0 if it has no use for one
    bool is_landscape;         // it shows the style, the materials, the water and the haze
    bool compares;             // it shows a pair of maps, so it needs two
    bool is_data;              // the surface alone on black, with values that can be read back
    bool is_sunlit;            // so it can have shadows
    bool has_shadows;          // unless the view says otherwise
} ModeTraits;

// Ends with a row that has no name.
extern const ModeTraits modes[MODE_COUNT + 1];

static inline bool mode_suits(Mode mode, int map_count) {
    return !modes[mode].compares || map_count >= 2;
}
