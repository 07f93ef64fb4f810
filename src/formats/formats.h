// The readers behind source_open, and what they share. Each fills in a source whose file is already
// open. `name` is the file's as if it were unpacked; `path` is where to read it.
//
// A new format gets an `open` function here, and a Reader in source_open.c, which says how to tell
// it from the rest.
#pragma once

#include "formats/picture.h"
#include "formats/source.h"

bool picture_source_open(Source *source, const PictureFormat *format, Bytes start,
                         const SourceOptions *options, Error *error);

bool exr_open(Source *source, const Band *band, Error *error);

// ESRI's and Surfer's grids in text.
bool text_grid_matches(Bytes start);
bool text_grid_open(Source *source, const char *name, Error *error);

bool points_open(Source *source, const char *name, const Band *band, Error *error);

// Takes a text file's CRS, units and scale from the .prj and .aux.xml beside it, if there are any.
// `nodata` is NaN unless they give one.
bool companions_read(Source *source, const char *name, double *nodata, Error *error);

// Whether one of the GDAL drivers that are allowed takes the file. Always false without GDAL.
bool elevation_matches(const char *path);
bool elevation_open(Source *source, const char *path, const SourceOptions *options, Error *error);

// What to say of a file that no reader takes.
extern const char *const UNKNOWN_FORMAT_ADVICE;

// Records a file that was read, or the archive that holds it.
bool source_add_file(Source *source, const char *path, Error *error);

// Holds the header against MAX_SIDE, and MAX_SAMPLES unless it reads in parts.
bool source_check_size(const Source *source, Error *error);

// For a unit that is known by its length alone.
void source_set_unit(Source *source, double unit_m);

// Adds a notice if a text file ends in a digit, which a file that was cut short is likely to.
bool source_notice_unended(Source *source, Error *error);
