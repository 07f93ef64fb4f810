// How an option shows in the window's panel. Its kind decides whether that is as a switch, a list,
// a slider or a line of text; options/setting.h reads and changes it.
#pragma once

#include "scene/view.h"

typedef enum { TAB_NONE, TAB_MAPS, TAB_LOOK, TAB_SUN, TAB_CHANGE, TAB_VIEW, TAB_COUNT } Tab;

// How a slider's values are spread, and what its ends count in.
typedef enum {
    SLIDER_NONE,
    SLIDER_EVEN,
    SLIDER_RATIOS,  // logarithmic
    SLIDER_HEIGHTS, // even; 0 is the lowest ground and 1 the highest
    SLIDER_RELIEF,  // logarithmic; 1 is the relief
} SliderKind;

// Zero is no row.
typedef struct {
    Tab tab;
    int place; // within it
    const char *label;
    const char *unit; // may be NULL
    SliderKind slider;
    double low, high;
    const char *unset; // what its default is called, if that is no value, such as "off"; or NULL
    // What then stands in for it, if anything does; or NULL. Of a switch, whether it is on.
    double (*in_effect)(const Terrain *terrain, const View *view);
    // Whether it does anything for these maps; NULL if it always does.
    bool (*matters)(const Terrain *terrain);
} Control;
