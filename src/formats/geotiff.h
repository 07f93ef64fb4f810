// Writes GeoTIFF.
#pragma once

#include "formats/georef.h"
#include "platform/output.h"

// Rows of metres, made as they are needed.
typedef struct {
    int cols, rows;
    void (*fill_row)(const void *context, int row, float *values); // NaN is a void
    const void *context;
} RowSource;

// Fills the newest of the outputs, whose name is `path`, with one float band with declared nodata,
// placed if the georef is. It may add an .aux.xml to them.
bool geotiff_write(Outputs *outputs, const char *path, const RowSource *rows, const Georef *georef,
                   Error *error);
