// libtiff only warns of a tag whose value lies past the end of the file, be it the palette, the
// place or the nodata value, and GDAL then reads the file without it.
#pragma once

#include "platform/file.h"

// Fails if a TIFF lacks any part of its first directory. Any other file passes. Missing samples
// are left to libtiff, which does refuse those.
bool tiff_check_length(const File *file, Error *error);
