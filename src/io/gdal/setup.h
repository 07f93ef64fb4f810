// What the files that call GDAL share.
#pragma once

#include <gdal.h>

#include "io/source.h"

// Starts GDAL, once, with only the drivers that are needed, no network, and no messages of its own.
void gdal_start(void);

// Whether this thread's GDAL calls have been free of failures since the last check. If not, the
// error is `what` and GDAL's own words.
bool gdal_check(bool succeeded, const char *what, Error *error);

// Whether GDAL has passed over a part of a file that is not there, since the last check.
bool gdal_saw_short_read(void);

// Forgets this thread's failures.
void gdal_forget(void);

// Fills in the source's georeferencing and vertical unit.
bool gdal_read_georef(GDALDatasetH dataset, Source *source, Error *error);
