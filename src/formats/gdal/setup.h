// What the files that call GDAL share.
#pragma once

#include <gdal.h>

#include "formats/source.h"

// Starts GDAL, once, with only the drivers that are needed, no network, and no messages of its own.
void gdal_start(void);

// Whether this thread's GDAL calls have been free of failures since the last check. If not, the
// error is `what` and GDAL's own words.
bool gdal_check(bool succeeded, const char *what, Error *error);

// Whether GDAL has passed over a part of a file that is not there, since the last check.
bool gdal_saw_short_read(void);

// Forgets this thread's failures.
void gdal_forget(void);

// One of the GDAL drivers that are allowed.
typedef struct {
    const char *name;
    bool may_be_picture; // with no georeferencing, its values run from black to white
    bool is_for_tiles;
    bool has_network_client;
    // Its datasets cannot be used on two threads at once. Two VRTs over one file share a handle to
    // it, and HDF5 is often built with no locks.
    bool is_read_alone;
} Driver;

// The driver that takes a local file, or NULL.
const Driver *gdal_identify(const char *name);

// `options` are the driver's, and may be NULL.
GDALDatasetH gdal_open(const char *name, const Driver *driver, const char *const *options);

// All use of a driver's datasets goes between these.
void gdal_enter(const Driver *driver);
void gdal_leave(const Driver *driver);

bool gdal_is_driver(GDALDatasetH dataset, const char *name);

// With WGS 84 for assumed degrees. NULL if the CRS is local, or none.
const char *gdal_wkt_of(const Crs *crs);
