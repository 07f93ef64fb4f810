// Places, a row each: two numbers alone, or the columns that a header names.
#pragma once

#include "formats/text/header.h"
#include "formats/text/number.h"

// Start with `Pairs pairs = {.rows.stream = stream}`.
typedef struct {
    bool is_on_map; // they are east and north on a map, and not X and Z of the world
    double x, z;    // on a map, z is the northing
    bool is_done;   // there are no more

    Rows rows;
    Fields fields;
    Notation notation;
    bool has_started; // so a header can no longer come
    char *header;     // or NULL
    Paths names;      // from it, once a row has shown how to split it
    char separator;   // under a header; with none, each row has its own
    int x_column, z_column;
} Pairs;

// Reads no further than the pair's own row.
bool pairs_next(Pairs *pairs, Error *error);
void pairs_free(Pairs *pairs);
