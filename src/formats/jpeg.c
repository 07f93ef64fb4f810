// JPEG, by stb_image, which would pad a file that ends early, and trusts its Huffman tables.
#include <stb_image_write.h>

#include <limits.h>

#include "base/maths.h"
#include "formats/picture.h"

enum {
    QUALITY = 93,
    MARKER = 0xFF,
    HUFFMAN_TABLES = 0xC4,
    FIRST_RESTART = 0xD0,
    START_OF_IMAGE = 0xD8,
    END_OF_IMAGE = 0xD9,
    START_OF_SCAN = 0xDA
};

static bool matches(Bytes start) {
    return start.size >= 4 && start.data[0] == MARKER && start.data[1] == START_OF_IMAGE &&
           start.data[2] == MARKER && start.data[3] >= 0xC0;
}

// A table is its kind and number in one byte, 16 counts of codes, and a value for each code.
static bool note_tables(Bytes segment, bool defined[256]) {
    for (size_t at = 0, codes = 0; at < segment.size; at += 17 + codes) {
        codes = 0;
        for (size_t i = at + 1; i <= at + 16 && i < segment.size; i++)
            codes += segment.data[i];
        if (codes > 256 || at + 17 + codes > segment.size)
            return false;
        defined[segment.data[at]] = true;
    }
    return true;
}

// A scan lists a DC and an AC table for each component, and then the coefficients that it holds.
static bool has_its_tables(Bytes scan, const bool defined[256]) {
    if (scan.size == 0 || scan.size != 4 + 2 * (size_t)scan.data[0])
        return false;
    const uint8_t *end = scan.data + scan.size - 3;
    bool uses_dc = end[0] == 0 && end[2] >> 4 == 0, uses_ac = end[1] > 0;
    for (const uint8_t *tables = scan.data + 2; tables < end; tables += 2)
        if ((uses_dc && !defined[*tables >> 4]) || (uses_ac && !defined[0x10 | (*tables & 15)]))
            return false;
    return true;
}

// Steps over each segment, so that the end of an embedded thumbnail does not count.
static bool check_segments(Bytes file, Error *error) {
    bool defined[256] = {false}, has_scan = false;
    for (size_t at = 2; at + 1 < file.size; at++) {
        int code = file.data[at + 1];
        bool has_no_segment =
            code == 0 || code == MARKER || (code >= FIRST_RESTART && code <= START_OF_IMAGE);
        if (file.data[at] != MARKER || has_no_segment)
            continue;
        if (code == END_OF_IMAGE)
            return has_scan || fail(error, "the JPEG is damaged: it has no pixels");
        size_t length = at + 3 < file.size ? read_be16(file.data + at + 2) : 0;
        if (length < 2 || length > file.size - at - 2)
            break;
        Bytes segment = {file.data + at + 4, length - 2};
        if ((code == HUFFMAN_TABLES && !note_tables(segment, defined)) ||
            (code == START_OF_SCAN && !has_its_tables(segment, defined)))
            return fail(error, "the JPEG is damaged: a Huffman table is missing or wrong");
        has_scan |= code == START_OF_SCAN;
        at += 1 + length;
    }
    return fail(error, "the JPEG is cut off");
}

static bool decode(Bytes file, Picture *picture, Error *error) {
    return check_segments(file, error) && picture_header_with_stb(file, picture, error) &&
           picture_decode_with_stb(file, picture, error);
}

const PictureFormat jpeg_format = {"JPEG", matches, picture_header_with_stb, decode};

static void write_to_stream(void *file, void *data, int size) {
    fwrite(data, 1, (size_t)size, file);
}

bool jpeg_write(FILE *file, const Picture *picture, Error *error) {
    if (area_of(picture->cols, picture->rows) > (size_t)(INT_MAX / picture->channels))
        return fail(error, "the picture is past the JPEG encoder's limit of 2 GiB");
    return stbi_write_jpg_to_func(write_to_stream, file, picture->cols, picture->rows,
                                  picture->channels, picture->samples, QUALITY) ||
           fail(error, "cannot encode the JPEG");
}
