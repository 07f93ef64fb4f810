#include "formats/deflate.h"

#define ZLIB_CONST
#include <zlib.h>

#include "base/memory.h"

uint8_t *bytes_deflate(Bytes plain, size_t *size, Error *error) {
    z_stream stream = {.next_in = plain.data, .avail_in = (uInt)plain.size};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS, MAX_MEM_LEVEL, Z_RLE) !=
        Z_OK) {
        error_set(error, ERROR_MEMORY, "out of memory");
        return NULL;
    }
    stream.avail_out = (uInt)deflateBound(&stream, stream.avail_in);
    uint8_t *deflated = allocate(stream.avail_out, 1, error);
    stream.next_out = deflated;
    if (deflated)
        deflate(&stream, Z_FINISH); // which cannot fail, with that much room
    *size = stream.total_out;
    deflateEnd(&stream);
    return deflated;
}
