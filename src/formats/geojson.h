// A drawing as GeoJSON, whose shapes formats/outlines.h reads.
#pragma once

#include <stdio.h>

#include "formats/outlines.h"

// Each has one stroke. The coordinates are written as they are, with the name of their CRS if it
// has a WKT, as GDAL and QGIS do. Unless it is 0, the size of the map that they were drawn
// on goes in a member of our own. Write errors are left in the stream.
bool geojson_write(FILE *file, const Outlines *outlines, const Crs *crs, Xy map_size_m,
                   Error *error);

// That size; 0 if the text has none.
Xy geojson_map_size_m(const char *text);
