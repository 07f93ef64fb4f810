// Which columns of a table of points hold x, y and the height.
#pragma once

#include "formats/source.h"
#include "formats/text/header.h"

typedef struct {
    int index;
    Meaning meaning; // of its name and unit
} Column;

typedef struct {
    long first_line; // of the points
    char separator;
    int width;       // a row has no number beyond so many fields
    int least_width; // and has this many, or else it has lost one
    Column x, y, z;
    char description[200]; // of those three, for messages
} Columns;

static inline int columns_last_used(const Columns *columns) {
    return max_int(max_int(columns->x.index, columns->y.index), columns->z.index);
}

// Whether a text starts with a table of points.
bool columns_match(Bytes start);

// Reads the top of the source's file. What is in doubt goes into its notices.
bool columns_find(Columns *columns, Source *source, const Band *band, Error *error);
