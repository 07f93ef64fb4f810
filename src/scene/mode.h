// What the ground's colour shows. A new mode is a name here, a row in each table of mode.c, and a
// branch of main in shaders/ground.frag, under MODE_ and its name in capitals.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    MODE_SHADED,
    MODE_CHANGE,
    MODE_SLOPE,
    MODE_HILLSHADE,
    MODE_NORMALS,
    MODE_COUNT
} Mode;

// Ends in NULL.
extern const char *const mode_names[MODE_COUNT + 1];

enum { SCALE_STOPS = 7 };

typedef struct {
    const uint8_t (*scale)[3]; // SCALE_STOPS colours in sRGB; or NULL
    const char *title;         // of the scale
    int scale_top;             // the scale runs from 0 to this, unless the mode compares
    bool compares;             // it shows a pair of maps, so it needs two
    bool is_data;              // the surface alone on black, with values that can be read back
    bool is_sunlit;            // so it can have shadows
    bool has_shadows;          // unless the view says otherwise
} ModeTraits;

extern const ModeTraits mode_traits[MODE_COUNT];

static inline bool mode_is_data(Mode mode) {
    return mode_traits[mode].is_data;
}

static inline bool mode_has_scale(Mode mode) {
    return mode_traits[mode].scale;
}

static inline bool mode_suits(Mode mode, int map_count) {
    return !mode_traits[mode].compares || map_count >= 2;
}
