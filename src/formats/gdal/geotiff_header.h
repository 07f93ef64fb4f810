// The tags of a GeoTIFF that is being written.
#pragma once

#include <float.h>

#include "formats/georef.h"

enum { GEOTIFF_TILE_SIDE = 256 };

#define GEOTIFF_NODATA (-FLT_MAX)

// Writes a little-endian TIFF of floats, declared as DEFLATE with the floating-point predictor,
// that lists all its tiles as missing. It may write an .aux.xml beside it.
bool geotiff_header_write(const char *path, int cols, int rows, const Georef *georef, bool is_big,
                          Error *error);
