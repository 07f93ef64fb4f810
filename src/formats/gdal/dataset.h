// An open dataset, and the steps that make a source of it.
#pragma once

#include <ogr_srs_api.h>

#include "formats/gdal/setup.h"

typedef struct {
    const Driver *driver;
    GDALDatasetH dataset;
    GDALRasterBandH bands[3];
    GDALRasterBandH alpha;   // where it is 0 the others are void; or NULL
    GDALColorTableH palette; // to look values up in, or NULL
    float missing_value;     // NetCDF's second mark for a void, or NaN
    bool uses_mask;
    bool is_signed_byte;
    char copy_name[48]; // in GDAL's memory file system, if the driver needed a copy there
} Dataset;

// variables.c: turns from a file of several variables or tables to one of them. `band` is left
// with what remains to be chosen within that.
bool variable_choose(Source *source, Dataset *dataset, Band *band, const char *const *options,
                     Error *error);

// bands.c: describes the bands in the source, whose state is the dataset, and sets its reading
// functions.
bool bands_attach(Source *source, const Band *band, bool is_web_tile, Error *error);

// georef.c: fills in the source's georeferencing, and its vertical unit and axis from this band.
bool gdal_read_georef(GDALDatasetH dataset, GDALRasterBandH band, Source *source, Error *error);

// georef.c: the same from a CRS alone. A vertical unit that is already known stays.
bool gdal_read_crs(OGRSpatialReferenceH given, Source *source, Error *error);

// georef.c
void gdal_read_unit(const char *name, Source *source);

// files.c: records every file that the dataset reads, however many VRTs lie between.
bool gdal_add_files(Source *source, GDALDatasetH dataset, Error *error);

// netcdf.c: corrects and completes the georeferencing of a variable in the file of this name.
bool netcdf_place(Source *source, const Dataset *dataset, const char *name, Error *error);
