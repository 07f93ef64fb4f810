// What a user can say that a map's stored values are.
#pragma once

#include "formats/source_read.h"

typedef enum {
    UNITS_RELATIVE,
    UNITS_M,
    UNITS_CM,
    UNITS_MM,
    UNITS_FT,
    UNITS_US_FT,
    UNITS_DEPTH,
    UNITS_TERRAIN_RGB,
    UNITS_TERRARIUM,
    UNITS_RG16,
    UNITS_CHANGE,
    UNITS_UNSTATED
} Units;

// In the order of Units, ending in NULL.
extern const char *const units_names[];

typedef struct {
    double metres; // up, in one unit; 0 if the values are relative
    ColourCode colour_code;
    bool is_web_tile;
    bool is_change; // to add to the map before
} UnitsMeaning;

extern const UnitsMeaning units_meanings[UNITS_UNSTATED + 1];
