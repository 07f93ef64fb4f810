// JPEG, by stb_image, which would pad a file that ends early, and trusts its Huffman tables. So the
// file's segments are checked first.
#include <limits.h>
#include <stb_image_write.h>

#include "base/maths.h"
#include "formats/picture.h"

enum { QUALITY = 93 };

// A marker is the byte 0xFF and a code.
enum {
    MARKER = 0xFF,
    STUFFED_ZERO = 0x00, // the 0xFF was data
    START_OF_FRAME = 0xC0,
    HUFFMAN_TABLES = 0xC4,
    FIRST_RESTART = 0xD0,
    START_OF_IMAGE = 0xD8,
    END_OF_IMAGE = 0xD9,
    START_OF_SCAN = 0xDA
};

enum { CODE_LENGTHS = 16, AC_TABLE = 0x10 };

static bool matches(Bytes start) {
    return start.size >= 4 && start.data[0] == MARKER && start.data[1] == START_OF_IMAGE &&
           start.data[2] == MARKER && start.data[3] >= START_OF_FRAME;
}

// A table is its class and number in one byte, a count of codes for each length, and a value for
// each code. False if one is overfull or cut off.
static bool note_tables(Bytes segment, bool is_defined[256]) {
    for (size_t at = 0; at < segment.size;) {
        const uint8_t *table = segment.data + at;
        at += 1 + CODE_LENGTHS;
        if (at > segment.size)
            return false;
        size_t codes = 0;
        for (int length = 1; length <= CODE_LENGTHS; length++)
            codes += table[length];
        at += codes;
        if (codes > 256 || at > segment.size)
            return false;
        is_defined[table[0]] = true;
    }
    return true;
}

// A scan lists a DC and an AC table for each component, and then the coefficients that it holds.
static bool has_its_tables(Bytes scan, const bool is_defined[256]) {
    if (scan.size == 0 || scan.size != 4 + 2 * (size_t)scan.data[0])
        return false;
    const uint8_t *end = scan.data + scan.size - 3;
    int first_coefficient = end[0], last_coefficient = end[1];
    bool is_refinement = end[2] >> 4 != 0;
    bool uses_dc = first_coefficient == 0 && !is_refinement;
    bool uses_ac = last_coefficient > 0;
    for (const uint8_t *tables = scan.data + 2; tables < end; tables += 2) {
        if (uses_dc && !is_defined[*tables >> 4])
            return false;
        if (uses_ac && !is_defined[AC_TABLE | (*tables & 15)])
            return false;
    }
    return true;
}

static bool stands_alone(int code) {
    return code == STUFFED_ZERO || code == MARKER ||
           (code >= FIRST_RESTART && code <= START_OF_IMAGE);
}

static bool fail_tables(Error *error) {
    return fail(error, "the JPEG is damaged: a Huffman table is missing or wrong");
}

// Steps over each segment, so that the end of an embedded thumbnail does not count.
static bool check_segments(Bytes file, Error *error) {
    bool is_defined[256] = {false};
    bool has_scan = false;
    for (size_t at = 2; at + 1 < file.size; at++) {
        int code = file.data[at + 1];
        if (file.data[at] != MARKER || stands_alone(code))
            continue;
        if (code == END_OF_IMAGE && !has_scan)
            return fail(error, "the JPEG is damaged: it has no pixels");
        if (code == END_OF_IMAGE)
            return true;
        size_t length = at + 3 < file.size ? read_be16(file.data + at + 2) : 0;
        if (length < 2 || length > file.size - at - 2)
            break;
        Bytes segment = {.data = file.data + at + 4, .size = length - 2};
        if (code == HUFFMAN_TABLES && !note_tables(segment, is_defined))
            return fail_tables(error);
        if (code == START_OF_SCAN && !has_its_tables(segment, is_defined))
            return fail_tables(error);
        has_scan |= code == START_OF_SCAN;
        at += 1 + length;
    }
    return fail(error, "the JPEG is cut off");
}

static bool decode(Bytes file, Picture *picture, Error *error) {
    if (!check_segments(file, error))
        return false;
    if (!picture_header_with_stb(file, picture, error))
        return false;
    return picture_decode_with_stb(file, picture, error);
}

const PictureFormat jpeg_format = {
    .name = "JPEG", .matches = matches, .read_header = picture_header_with_stb, .decode = decode};

static void write_to_stream(void *file, void *data, int size) {
    fwrite(data, 1, (size_t)size, file);
}

bool jpeg_write(FILE *file, const Picture *picture, Error *error) {
    if (area_of(picture->cols, picture->rows) > (size_t)(INT_MAX / picture->channels))
        return fail(error, "the picture is past the JPEG encoder's limit of 2 GiB");
    if (!stbi_write_jpg_to_func(write_to_stream, file, picture->cols, picture->rows,
                                picture->channels, picture->samples, QUALITY))
        return fail(error, "cannot encode the JPEG");
    return true;
}
