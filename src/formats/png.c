// PNG. stb_image decodes it, but checks no checksum; stb_image_write has no 16-bit output.
#include <limits.h>
#include <string.h>

#include "base/maths.h"
#include "base/memory.h"
#include "formats/picture.h"

// Part of stb_image_write, which exports it but does not declare it.
unsigned char *stbi_zlib_compress(unsigned char *data, int size, int *out_size, int quality);

enum { CHUNK_OVERHEAD = 12, IHDR_END = 33, COLOUR_BIT = 2, FILTER_PAETH = 4, DEFLATE_EFFORT = 6 };

static const uint8_t signature[8] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};

// Tables that advance a CRC-32 by one to four bytes.
typedef struct {
    uint32_t after[4][256];
} CrcTables;

static void crc_prepare(CrcTables *tables) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;
        for (int bit = 0; bit < 32; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320U : 0);
            tables->after[bit / 8][byte] = crc;
        }
    }
}

static uint32_t crc_add(const CrcTables *tables, uint32_t crc, const uint8_t *data, size_t size) {
    crc = ~crc;
    for (; size >= 4; data += 4, size -= 4) {
        crc ^= read_le32(data);
        crc = tables->after[3][crc & 255] ^ tables->after[2][crc >> 8 & 255] ^
              tables->after[1][crc >> 16 & 255] ^ tables->after[0][crc >> 24];
    }
    for (; size > 0; data++, size--)
        crc = tables->after[0][(crc ^ *data) & 255] ^ crc >> 8;
    return ~crc;
}

static bool matches(Bytes start) {
    return start.size >= sizeof signature && memcmp(start.data, signature, sizeof signature) == 0;
}

static bool read_header(Bytes start, Picture *picture, Error *error) {
    if (start.size < IHDR_END)
        return fail(error, "the PNG is cut off");
    uint32_t cols = read_be32(start.data + 16), rows = read_be32(start.data + 20);
    if (memcmp(start.data + 12, "IHDR", 4) != 0 || cols > INT_MAX || rows > INT_MAX)
        return fail(error, "the PNG's header is damaged");
    *picture = (Picture){.cols = (int)cols,
                         .rows = (int)rows,
                         .channels = start.data[25] & COLOUR_BIT ? 3 : 1,
                         .white = start.data[24] == 16 ? 65535 : 255};
    return true;
}

static bool check_chunks(Bytes file, Error *error) {
    CrcTables tables;
    crc_prepare(&tables);
    for (size_t at = sizeof signature; file.size - at >= CHUNK_OVERHEAD;) {
        size_t length = read_be32(file.data + at);
        const uint8_t *type = file.data + at + 4;
        if (length > file.size - at - CHUNK_OVERHEAD)
            break;
        bool is_critical = !(type[0] & 0x20);
        if (is_critical && crc_add(&tables, 0, type, length + 4) != read_be32(type + 4 + length))
            return fail(error, "the PNG is damaged: a checksum does not match");
        if (memcmp(type, "IEND", 4) == 0)
            return true;
        at += length + CHUNK_OVERHEAD;
    }
    return fail(error, "the PNG is cut off");
}

static bool decode(Bytes file, Picture *picture, Error *error) {
    return read_header(file, picture, error) && check_chunks(file, error) &&
           picture_decode_with_stb(file, picture, error);
}

const PictureFormat png_format = {"PNG", matches, read_header, decode};

static void put_be32(uint8_t *out, uint32_t value) {
    for (int i = 0; i < 4; i++)
        out[i] = (uint8_t)(value >> (24 - 8 * i));
}

static void write_chunk(FILE *file, const char *type, const uint8_t *data, size_t size) {
    CrcTables tables;
    crc_prepare(&tables);
    uint8_t length[4], crc[4];
    put_be32(length, (uint32_t)size);
    put_be32(crc, crc_add(&tables, crc_add(&tables, 0, (const uint8_t *)type, 4), data, size));
    fwrite(length, 1, 4, file);
    fwrite(type, 1, 4, file);
    fwrite(data, 1, size, file);
    fwrite(crc, 1, 4, file);
}

static int paeth(int left, int above, int corner) {
    int from_left = abs(above - corner), from_above = abs(left - corner);
    int from_corner = abs(left + above - 2 * corner);
    if (from_left <= from_above && from_left <= from_corner)
        return left;
    return from_above <= from_corner ? above : corner;
}

// Fills `out` with each row's filter byte and residuals.
static void filter_rows(const Picture *picture, int sample_size, uint8_t *out) {
    int step = picture->channels * sample_size, length = picture->cols * step;
    int swap = sample_size - 1; // PNG is big-endian
    for (int row = 0; row < picture->rows; row++) {
        const uint8_t *line = (const uint8_t *)picture->samples + index_of(0, row, length);
        *out++ = FILTER_PAETH;
        for (int i = 0; i < length; i++) {
            int at = i ^ swap;
            int left = i >= step ? line[at - step] : 0, above = row ? line[at - length] : 0;
            int corner = row && i >= step ? line[at - length - step] : 0;
            *out++ = (uint8_t)(line[at] - paeth(left, above, corner));
        }
    }
}

bool png_write(FILE *file, const Picture *picture, Error *error) {
    static const uint8_t colour_types[] = {0, 0, 4, 2, 6};
    int sample_size = picture->white > 255 ? 2 : 1, packed_size;
    size_t size = area_of(picture->cols * picture->channels * sample_size + 1, picture->rows);
    if (size > INT_MAX / 2)
        return fail(error, "the picture is past the PNG encoder's limit of 1 GiB");
    uint8_t *filtered = allocate(size, 1, error);
    if (!filtered)
        return false;
    filter_rows(picture, sample_size, filtered);
    uint8_t *packed = stbi_zlib_compress(filtered, (int)size, &packed_size, DEFLATE_EFFORT);
    free(filtered);
    if (!packed)
        return fail_memory(error);

    uint8_t header[13] = {[8] = (uint8_t)(8 * sample_size), [9] = colour_types[picture->channels]};
    put_be32(header, (uint32_t)picture->cols);
    put_be32(header + 4, (uint32_t)picture->rows);
    fwrite(signature, 1, sizeof signature, file);
    write_chunk(file, "IHDR", header, sizeof header);
    write_chunk(file, "IDAT", packed, (size_t)packed_size);
    write_chunk(file, "IEND", header, 0);
    free(packed);
    return true;
}
