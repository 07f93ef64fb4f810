// Streams a raster to a format that is written from one end to the other. It is made in bands of
// whole rows: while one band is written, the next is filled, in pieces, on the other cores.
#pragma once

#include <stdio.h>

#include "base/log.h"
#include "base/maths.h"

typedef struct {
    size_t pixel_size;
    // Fills `pixels` with a region, north row first. It is called on several threads at once.
    bool (*fill)(void *context, Region region, void *pixels, Error *error);
    void *context;
} PixelSource;

typedef struct {
    bool (*take)(void *context, const void *pixels, int rows, Error *error);
    void *context;
    bool starts_south;
    FILE *file; // a write error that is left in it ends the work early; may be NULL
} BandSink;

// It advances the progress by a whole stage.
bool bands_write(PixelSource source, Region region, BandSink sink, Progress *progress,
                 Error *error);
