// The readers behind source_open, and what they share. Each fills in a source whose file is already
// open. `name` is the file's as if it were unpacked; `path` is where to read it.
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

// An ArcInfo grid is a folder, which is opened by the header in it. `header` may be NULL.
bool folder_is_arcinfo_grid(const char *folder, Path *header);

// A folder or an archive, as one map. It has no file of its own.
bool folder_open(Source *source, const char *folder, const SourceOptions *options, Error *error);

// As source_open, but one sample a side will do. If it fails, the source's format is NULL unless
// some reader took the file for its own.
bool source_open_tile(Source *source, const char *path, const SourceOptions *options, Error *error);

// Records a file that was read, or the archive that holds it.
bool source_add_file(Source *source, const char *path, Error *error);

// For a format that is decoded whole.
bool source_check_size(const Source *source, Error *error);

// For a unit that is known by its length alone.
void source_set_unit(Source *source, double unit_m);

// Adds a notice if a text file ends in a digit, which a file that was cut short is likely to.
bool source_notice_unended(Source *source, Error *error);
