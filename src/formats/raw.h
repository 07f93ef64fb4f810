// Headerless files: Unity's .raw, Unreal's .r8 and .r16, and the .r32 of Gaea and World Machine.
#pragma once

#include "formats/source.h"

bool raw_has_name(const char *name);
bool raw_open(Source *source, const char *name, const RawLayout *given, Error *error);

// Completes a layout, if the file's name and length allow one.
bool raw_complete(RawLayout *layout, const char *name, size_t bytes);

// NAME.json serves every raw file called NAME, but not one whose extension is of another type.
bool raw_takes_sidecar(const char *name, const RawLayout *sidecar);

// Reads an Unreal sidecar into the layout, which stays as it is if the JSON is something else.
bool sidecar_parse(const char *json, RawLayout *layout, Error *error);
