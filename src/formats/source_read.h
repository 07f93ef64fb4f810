// Turns a source's channels into one number for each sample.
#pragma once

#include "formats/markers.h"
#include "formats/source.h"

// How three channels become one number: combined, or else, from COLOUR_RED on, one picked.
typedef enum {
    COLOUR_LUMA,
    COLOUR_TERRAIN_RGB,
    COLOUR_TERRARIUM,
    COLOUR_RG16,
    COLOUR_RED,
    COLOUR_GREEN,
    COLOUR_BLUE
} ColourCode;

// What the reads of a source have come across. Zero is nothing yet.
typedef struct {
    bool has_colour;      // a pixel was not grey
    Extremes channels[3]; // of a colour source's floats
    Extremes values;      // that were given out
    bool wants_extremes;  // else they are not gathered
} Sightings;

typedef struct {
    ColourCode colour_code;
    double nodata; // NaN for none
    Markers markers;
    Sightings *sightings; // may be NULL
    Progress *progress;
    double progress_share; // that this read stands for
} ReadOptions;

// One number a sample, with NaN for every void.
bool source_read(Source *source, Region region, const ReadOptions *options, float *out,
                 Error *error);
