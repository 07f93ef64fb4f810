// Checks ESRI ASCII and XYZ grids. GDAL reads them, but takes a word that is not a number for 0,
// ignores extra values, and does not expect a byte-order mark or blank lines in a header.
#pragma once

#include "base/file.h"

// Whether the text, which ends in a zero, starts with a key of an ESRI ASCII header.
bool text_grid_is_esri(const char *start);

// Whether GDAL must be given text_grid_tidy's copy in place of the file.
bool text_grid_is_untidy(const char *start);

// Drops a byte-order mark, blank lines, indentation and carriage returns. Returns the new size.
size_t text_grid_tidy(char *text, size_t size);

// What GDAL made of the file.
typedef struct {
    bool is_esri;
    size_t samples;
    bool gaps_are_voids; // it chose a nodata value for the points that an XYZ file leaves out
} TextGrid;

// Requires numbers only, and in an ESRI grid exactly one for each sample.
bool text_grid_check(const File *file, TextGrid grid, Notices *notices, Error *error);
