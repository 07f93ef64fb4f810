// Turns a source's channels into one number for each sample.
#pragma once

#include "formats/extremes.h"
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

// The least difference between two numbers that whole channels give. Greys count, for a colour.
double colour_code_step(ColourCode code);

// What was met while channels were combined.
typedef struct {
    bool has_colour; // a pixel was not grey
    Range channels[3];
} ColoursSeen;

#define NO_COLOURS_SEEN ((ColoursSeen){.channels = {EMPTY_RANGE, EMPTY_RANGE, EMPTY_RANGE}})

void colours_seen_merge(ColoursSeen *seen, const ColoursSeen *more);

typedef struct {
    ColourCode colour_code;
    double nodata;        // NaN for none
    ColoursSeen *colours; // to add to; may be NULL
} ReadOptions;

// One number a sample, with NaN for every void. As with Source.read, once a first call has
// returned, any number of threads may call it at once.
bool source_read(Source *source, Region region, const ReadOptions *options, float *out,
                 Error *error);

// Makes that first call, for one sample of the part that is to be read.
bool source_begin_reading(Source *source, const ReadOptions *options, Region part, Error *error);
