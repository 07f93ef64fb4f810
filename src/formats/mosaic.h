// Georeferenced files on one lattice, read as one map. What none of them covers is void.
#pragma once

#include "formats/source.h"

// One file of a mosaic.
typedef struct {
    char *path;    // for free()
    Source header; // released, so it has only what the header said
    Region region; // in the mosaic, once mosaic_lay_out has placed it
} Sheet;

// Zero is none.
typedef struct {
    Sheet *items;
    size_t count, capacity;
} Sheets;

void sheets_free(Sheets *sheets);

// mosaic_layout.c: checks that the sheets, of which there is at least one, are one map. Places
// each, and fills in the source's header.
bool mosaic_lay_out(Source *source, Sheets *sheets, Error *error);

// As source_open, but one sample a side will do. If it fails, the source's format is NULL unless
// some reader took the file for its own.
typedef bool SheetOpener(Source *source, const char *path, const SourceOptions *options,
                         Error *error);

// Makes the source read sheets that are laid out. It takes them over, and leaves the list empty.
bool mosaic_open(Source *source, Sheets *sheets, SheetOpener *open, const SourceOptions *options,
                 Error *error);
