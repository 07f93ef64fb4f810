// Writes outlines as GeoJSON, which formats/outlines.h reads.
#pragma once

#include <stdio.h>

#include "formats/outlines.h"

// Each has one stroke. The coordinates are written as they are, with the name of their CRS if it
// has a WKT, as GDAL and QGIS do. Write errors are left in the stream.
bool geojson_write(FILE *file, const Outlines *outlines, const Crs *crs, Error *error);
