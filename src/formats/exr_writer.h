// Writes an OpenEXR file of one channel of floats, a few rows at a time. Errors give the cause and
// leave the name to the caller; write errors are left in the stream.
#pragma once

#include <stdio.h>

#include "base/error.h"

typedef struct ExrWriter ExrWriter;

ExrWriter *exr_writer_open(FILE *file, int cols, int rows, const char *channel, Error *error);

// The next rows down. The last row ends the file.
bool exr_writer_add(ExrWriter *writer, const float *values, int rows, Error *error);

// Takes NULL.
void exr_writer_close(ExrWriter *writer);
