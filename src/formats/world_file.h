// World files, such as photo.jgw: six numbers that place a picture on a map.
#pragma once

#include "formats/source.h"

// Places the source if a world file lies beside its path, and adds that to the source's files.
bool world_file_read(Source *source, const char *path, Error *error);

bool world_file_parse(char *text, Affine *to_map, Error *error);
