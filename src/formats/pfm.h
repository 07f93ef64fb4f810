// Writes a grey Portable FloatMap, a few rows at a time. Errors leave the name to the caller.
#pragma once

#include <stdio.h>

#include "base/error.h"

typedef struct {
    FILE *file;
    int cols, rows;
    int header_bytes;
} PfmWriter;

// Writes the header. The file must be empty, and one that can seek.
PfmWriter pfm_begin(FILE *file, int cols, int rows);

// Rows are given and counted from the top, and may come in any order.
bool pfm_write_rows(const PfmWriter *writer, const float *values, int first_row, int rows,
                    Error *error);
