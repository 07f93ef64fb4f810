// Where the tags of a TIFF's first image keep their values.
#pragma once

#include "platform/file.h"

enum { TIFF_TILE_OFFSETS = 324, TIFF_TILE_BYTE_COUNTS = 325 };

typedef struct {
    size_t offset; // of the first, in the file
    size_t count;  // 0 if there is no such tag
    size_t size;   // of each
} TiffValues;

// Fails if the values of any tag lie past the end of the file. One that is no TIFF has no tags.
bool tiff_find_values(const File *file, int tag, TiffValues *values, Error *error);

// Only that check. libtiff merely warns of such a tag, be it the palette, the place or the nodata
// value, and GDAL then reads the file without it. Missing samples they do refuse.
bool tiff_check_length(const File *file, Error *error);
