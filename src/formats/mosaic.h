// Georeferenced tiles on one lattice, read as one map. What no tile covers is void.
#pragma once

#include "formats/source.h"

typedef struct {
    char *path;    // for free()
    Source source; // whose header stays when it is released
} Tile;

// Zero is none.
typedef struct {
    Tile *items;
    size_t count, capacity;
} Tiles;

void tiles_free(Tiles *tiles);

// Takes over the tiles, which are released, and leaves the list empty. There is at least one.
bool mosaic_open(Source *source, Tiles *tiles, const SourceOptions *options, Error *error);
