// Runs of bytes, and the integers in them.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Little-endian files are read and written as they lie in memory.
#ifdef __BYTE_ORDER__
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "only little-endian targets are supported");
#endif

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

static inline uint32_t read_le16(const uint8_t *p) {
    return (uint32_t)p[0] | (uint32_t)p[1] << 8;
}
static inline uint32_t read_le32(const uint8_t *p) {
    return read_le16(p) | read_le16(p + 2) << 16;
}
static inline uint32_t read_be16(const uint8_t *p) {
    return (uint32_t)p[0] << 8 | (uint32_t)p[1];
}
static inline uint32_t read_be32(const uint8_t *p) {
    return read_be16(p) << 16 | read_be16(p + 2);
}
