// What the files that call GDAL share: how it is started, its drivers, and its errors.
#pragma once

#include <gdal.h>

#include "formats/source.h"

// Starts GDAL, once, with only the drivers that are needed, no network, and no messages of its own.
// It also does gdal_forget.
void gdal_start(void);

// Fails with `what` and GDAL's own words for this thread's first failure, which it then forgets.
bool gdal_fail(const char *what, Error *error);

// The same unless a call succeeded and GDAL has reported no failure on this thread.
bool gdal_check(bool succeeded, const char *what, Error *error);

// Forgets this thread's failures.
void gdal_forget(void);

// One of the GDAL drivers that are allowed.
typedef struct {
    const char *name;
    bool may_be_picture; // with no georeferencing, its values run from black to white
    bool is_for_tiles;   // of a VRT; a text file that the user names is read by formats/text
    bool is_stream;      // to reach a row, it decodes all those before
    bool uses_hdf5;      // which is often built with no locks
    bool has_network_client;
    bool has_outlines, has_no_rasters;
} Driver;

// Fails if the program came with its own database of CRSs, and has lost it.
bool gdal_check_data(Error *error);

// Fails if GDAL was built without the driver that a file's name calls for.
bool gdal_has_driver_for(const char *name, Error *error);

// The driver that takes a local file, or NULL.
const Driver *gdal_identify(const char *name);

const Driver *gdal_driver_of(GDALDatasetH dataset);
bool gdal_is_driver(GDALDatasetH dataset, const char *name);

// `options` are the driver's, and may be NULL.
GDALDatasetH gdal_open(const char *name, const Driver *driver, const char *const *options);

// With any of the drivers that have outlines.
GDALDatasetH gdal_open_outlines(const char *name);

// Work on what is not thread-safe even between datasets goes between these. They do nothing unless
// `is_needed`, and do not nest.
void gdal_lock(bool is_needed);
void gdal_unlock(bool is_needed);

// Enlarges GDAL's cache if it would not hold a few blocks of this size. A file may be one block,
// which would otherwise be decoded again for every region of it.
void gdal_fit_cache(double block_bytes);

// With WGS 84 for assumed degrees. NULL if the CRS is local, or none.
const char *gdal_wkt_of(const Crs *crs);

// GDAL's "geotransform" is an affine map as six numbers, and counts from the corner of the first
// cell. Ours count from its centre.
Affine gdal_from_geotransform(const double terms[6]);
void gdal_to_geotransform(const Affine *to_map, double terms[6]);
