// Writes GeoTIFF.
#pragma once

#include "base/log.h"
#include "base/maths.h"
#include "formats/georef.h"
#include "formats/picture.h"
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

// Fills the newest of the outputs likewise with a 16-bit picture, a few rows at a time. Its nodata
// is 0, and a fourth channel is not alpha. Errors name the file.
typedef struct TiffWriter TiffWriter;

// `shape` needs no samples. The writer borrows the outputs and the path.
TiffWriter *tiff_writer_open(Outputs *outputs, const char *path, const Picture *shape,
                             const Georef *georef, Error *error);

// The next rows down, laid out as a Picture's samples are. The last row ends the file.
bool tiff_writer_add(TiffWriter *writer, const void *samples, int rows, Error *error);

// Takes NULL.
void tiff_writer_close(TiffWriter *writer);
