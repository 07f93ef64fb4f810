// Writing to streams. POSIX.
#pragma once

#include <stdio.h>

#include "base/error.h"

// Writes floats or 32-bit integers, little-endian.
void file_write_words(FILE *file, const void *words, size_t count);

// A stream that writes to memory. It must stay where it is until it is ended. Zero is none.
typedef struct {
    FILE *stream;
    char *data; // followed by a zero byte
    size_t size;
} Capture;

bool capture_begin(Capture *capture, Error *error);

// Closes the stream, after which the data can be read.
bool capture_end(Capture *capture, Error *error);

void capture_free(Capture *capture);
