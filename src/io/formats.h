// The readers behind source_open. Each fills in a source whose file is already open.
#pragma once

#include "io/picture.h"
#include "io/source.h"

bool picture_source_open(Source *source, const PictureFormat *format, Bytes start, Error *error);

bool raw_has_name(const char *path);
bool raw_open(Source *source, const char *path, const RawLayout *given, Error *error);

// Reads an Unreal sidecar into the layout, which stays as it is if the JSON is something else.
bool sidecar_parse(const char *json, RawLayout *layout, Error *error);

bool exr_open(Source *source, const char *path, Error *error);

// Whether one of the GDAL drivers that are allowed takes the file. Always false without GDAL.
bool elevation_matches(const char *path, Bytes start);
bool elevation_open(Source *source, const char *path, Bytes start, Error *error);

// What to say of a file that no reader takes.
extern const char *const UNKNOWN_FORMAT_ADVICE;
