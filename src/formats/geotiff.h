// Writes GeoTIFF.
#pragma once

#include "base/log.h"
#include "base/maths.h"
#include "formats/georef.h"
#include "platform/output.h"

// Metres, made a region at a time as they are needed.
typedef struct {
    int cols, rows;
    // NaN is a void. It is called on several threads at once, and once for each sample.
    bool (*fill)(void *context, Region region, float *values, Error *error);
    void *context;
    Progress *progress; // may be NULL
} Samples;

// Fills the newest of the outputs, whose name is `path`, with one float band with declared nodata,
// placed if the georef is: tiled, losslessly compressed, and BigTIFF if it could pass 4 GiB. It may
// add an .aux.xml to them. The bytes do not depend on the number of threads. It advances the
// progress by a whole stage. Its own errors name the file; those of `fill` are passed on.
bool geotiff_write(Outputs *outputs, const char *path, const Samples *samples, const Georef *georef,
                   Error *error);
