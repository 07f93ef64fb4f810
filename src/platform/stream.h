// Writing to streams.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

typedef enum { STREAM_AS_IT_IS, STREAM_EMPTY } StreamStart;

// Opens a draft of platform/output.h once more, to read and write, and such that an interrupt can
// still remove it. NULL with errno set.
FILE *stream_open(const char *path, StreamStart start);

// As fseek, whose long may have only 32 bits.
bool stream_seek(FILE *file, uint64_t offset);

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
