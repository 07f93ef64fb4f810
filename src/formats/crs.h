// Going between coordinate reference systems, with the transformer of GDAL's warper.
#pragma once

#include "base/error.h"
#include "formats/georef.h"

// False only if both are known and differ. Assumed degrees agree with any longitude and latitude.
bool crs_agree(const Crs *a, const Crs *b);

// What GeoJSON calls a CRS that has a WKT, for free(): the URN of its code if it truly has one,
// else the WKT itself, which GDAL takes too. NULL when memory is out.
char *crs_geojson_name(const Crs *crs);

// Converts coordinates, in place, to longitude and latitude in radians on the CRS's own ellipsoid.
// The CRS is a projection with a WKT. A point with no place there becomes NaN.
void crs_unproject(const Crs *crs, Xy *points, int count);

typedef enum {
    SHIFT_GOOD,    // none is needed, or it is good to GOOD_SHIFT_M
    SHIFT_ROUGH,   // it is worse than that, or nobody says how good
    SHIFT_UNKNOWN, // there is none, and the datums are taken as one
} DatumShift;

enum { GOOD_SHIFT_M = 2 };

// The best shift between two datums that PROJ has here, for a place in radians.
DatumShift crs_datum_shift(const Crs *from, const Crs *to, Xy lonlat);

// For one thread at a time, which need not be the one that made it.
typedef struct Reprojection Reprojection;

// From the columns and rows of one raster to those of another.
Reprojection *reprojection_create(const Georef *from, const Georef *to, Error *error);
void reprojection_free(Reprojection *reprojection);

// Converts, in place, evenly spaced points of one row, to a thousandth of a sample. A point with
// no place in the other system becomes NaN. The result depends only on the points given, not on
// the thread or on earlier calls; so to get the same for a sample, always ask for it in the same
// run of points.
void reprojection_apply(Reprojection *reprojection, double *cols, double *rows, int count);
