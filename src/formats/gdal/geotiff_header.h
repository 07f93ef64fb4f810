// The tags and the sidecars of a GeoTIFF that is being written.
#pragma once

#include <float.h>

#include "formats/gdal/setup.h"
#include "platform/output.h"

enum { GEOTIFF_TILE_SIDE = 256 };

#define GEOTIFF_NODATA (-FLT_MAX)

// Writes a little-endian TIFF of floats, declared as DEFLATE with the floating-point predictor,
// that lists all its tiles as missing. It may write an .aux.xml beside it.
bool geotiff_header_write(const char *path, int cols, int rows, const Georef *georef, bool is_big,
                          Error *error);

// Does nothing unless the georef is placed.
void geotiff_place(GDALDatasetH dataset, const Georef *georef);

// GDAL puts a CRS that TIFF's keys cannot hold in an .aux.xml beside the draft, and this adds any
// such to the outputs. It has an older file's sidecars removed, which would override the new one's
// CRS, values and voids.
bool geotiff_replace_sidecars(Outputs *outputs, const char *path, const char *draft_aux,
                              Error *error);
