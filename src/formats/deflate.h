// zlib streams in memory.
#pragma once

#include "base/bytes.h"
#include "base/error.h"

// The most that a stream can grow by.
enum { MOST_INFLATION = 1032 };

// For what a predictor leaves: small numbers, and runs of one. For free(), or NULL on failure.
uint8_t *bytes_deflate(Bytes plain, size_t *size, Error *error);

// False unless it holds exactly `size` bytes. It is stb_image's work, so a page needs no zlib.
bool bytes_inflate(Bytes deflated, uint8_t *out, size_t size);
