// World files, such as photo.jgw: six numbers that place a picture on a map.
#pragma once

#include "formats/source.h"

// Places the source if a world file lies beside its path, and adds that to the source's files.
bool world_file_read(Source *source, const char *path, Error *error);

// GDAL does this, so it fails in a build that has none.
bool world_file_parse(const char *text, Affine *to_map, Error *error);
