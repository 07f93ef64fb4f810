// Pours a tile of a heightmap or a baked map into a file of each format.
#pragma once

#include "jobs/export/bands.h"
#include "jobs/export/work.h"

// The tile is of the result's grid. Errors name their file.
typedef bool WriteRaster(const Export *export, const ExportTile *tile, PixelSource pixels,
                         Error *error);

WriteRaster raster_write_png, raster_write_picture_tif; // 16 bits for each of up to four channels
WriteRaster raster_write_raw;                           // 16 bits
WriteRaster raster_write_exr, raster_write_float_tif;   // a float
