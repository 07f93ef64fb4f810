// Going between coordinate reference systems, with the transformer of GDAL's warper.
#pragma once

#include "base/error.h"
#include "io/georef.h"

// False only if both are known and differ.
bool crs_agree(const Crs *a, const Crs *b);

// For one thread at a time.
typedef struct Reprojection Reprojection;

// From the columns and rows of one raster to those of another.
Reprojection *reprojection_create(const Georef *from, const Georef *to, Error *error);
void reprojection_free(Reprojection *reprojection);

// Converts, in place, evenly spaced points of one row, to a thousandth of a sample. A point with
// no place in the other system becomes NaN.
void reprojection_apply(Reprojection *reprojection, double *cols, double *rows, int count);
