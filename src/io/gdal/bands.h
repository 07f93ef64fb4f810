// Reading the samples of an open dataset.
#pragma once

#include "io/gdal/setup.h"

typedef struct {
    GDALDatasetH dataset;
    GDALRasterBandH bands[3];
    GDALColorTableH palette; // to look values up in, or NULL
    bool uses_mask;
    bool is_signed_byte;
    bool needs_text_check; // put off until the first read, so that limits are checked before it
    char copy_folder[48];  // in GDAL's memory file system, if the text had to be tidied
} Dataset;

// Describes the bands in the source, whose state is the dataset, and sets its reading functions.
bool bands_attach(Source *source, Error *error);
