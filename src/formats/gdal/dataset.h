// The state of a source that GDAL reads, and the steps by which elevation.c makes one.
#pragma once

#include <ogr_srs_api.h>

#include "formats/gdal/handles.h"

typedef struct {
    Handles handles;
    int bands[3];            // numbers from 1: the only one, or red, green and blue
    int alpha;               // the band that is 0 where the others are void; 0 if there is none
    GDALColorTableH palette; // its own copy of the first band's, or NULL
    bool uses_palette;
    bool uses_mask;      // GDAL's, which stands for the nodata value and a mask file alike
    float nodata;        // NaN if there is none
    float missing_value; // NetCDF's second mark for a void, or NaN
    bool is_signed_byte;
    char copy_name[48]; // in GDAL's memory file system, if the driver needed a copy there
} Dataset;

// For the steps that open it.
static inline GDALDatasetH dataset_header(const Dataset *dataset) {
    return dataset->handles.items[0].dataset;
}
static inline GDALRasterBandH dataset_first_band(const Dataset *dataset) {
    return GDALGetRasterBand(dataset_header(dataset), dataset->bands[0]);
}

// variables.c: turns from a file of several variables or tables to one of them. `band` is left
// with what remains to be chosen within that.
bool variable_choose(Source *source, Band *band, Error *error);

// bands.c: chooses the bands, and describes them and their place in the source.
bool bands_describe(Source *source, const Band *band, const SourceOptions *options, Error *error);

// netcdf.c: corrects and completes the georeferencing of a variable in the file of this name.
bool netcdf_place(Source *source, const char *name, Error *error);

// files.c: records every file that the dataset reads, however many VRTs lie between, and finds how
// they keep their samples.
bool files_survey(Source *source, Storage *storage, Error *error);

// samples.c: a source's `read` and `read_overview`.
bool samples_read(Source *source, int channel, Region region, float *out, Error *error);
bool samples_read_overview(Source *source, int channel, int cols, int rows, float *out,
                           bool *is_read, Error *error);

// georef.c: fills in the source's georeferencing, and its vertical unit and axis from this band.
bool gdal_read_georef(GDALDatasetH dataset, GDALRasterBandH band, Source *source, Error *error);

// georef.c: the same from a CRS alone. A vertical unit that is already known stays.
bool gdal_read_crs(OGRSpatialReferenceH given, Source *source, Error *error);

// georef.c: the vertical unit, and the axis if the unit's name says that it points down.
void gdal_read_unit(const char *name, Source *source);
