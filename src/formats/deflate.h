// A quick zlib stream, for bytes that a predictor has made small and that seldom repeat.
#pragma once

#include <stddef.h>
#include <stdint.h>

// The most bytes that a stream takes, and the room that making it needs.
static inline size_t deflate_bound(size_t size) {
    return size + size / 8 + 256;
}
static inline size_t deflate_room(size_t size) {
    return 2 * size + 256;
}

// `size` is a multiple of 32. Returns the size of the stream.
size_t deflate_quickly(const uint8_t *data, size_t size, uint8_t *out);
