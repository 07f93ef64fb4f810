// Writes GeoTIFF.
#pragma once

#include "base/error.h"
#include "io/georef.h"

// Rows of metres, made as they are needed.
typedef struct {
    int cols, rows;
    void (*fill_row)(const void *context, int row, float *values); // NaN is a void
    const void *context;
} RowSource;

// One float band with declared nodata, placed if the georef is. Errors leave the name to the
// caller.
bool geotiff_write(const char *path, const RowSource *rows, const Georef *georef, Error *error);
