#include <limits.h>
#include <stb_image.h>

#include "formats/deflate.h"

bool bytes_inflate(Bytes deflated, uint8_t *out, size_t size) {
    if (size > INT_MAX || deflated.size > INT_MAX)
        return false;
    return stbi_zlib_decode_buffer((char *)out, (int)size, (const char *)deflated.data,
                                   (int)deflated.size) == (int)size;
}
