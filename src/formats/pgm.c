// Netpbm's PGM and PPM, binary and plain. stb_image refuses the plain form, and swaps the bytes of
// 16-bit samples.
#include <ctype.h>
#include <limits.h>

#include "base/maths.h"
#include "formats/picture.h"

// The digit after the opening P.
enum { PLAIN_GREY = '2', PLAIN_COLOUR = '3', BINARY_GREY = '5', BINARY_COLOUR = '6' };

typedef struct {
    Bytes bytes;
    size_t at;
} Cursor;

static int peek(const Cursor *cursor) {
    return cursor->at < cursor->bytes.size ? cursor->bytes.data[cursor->at] : EOF;
}

static void skip_comment(Cursor *cursor) {
    if (peek(cursor) != '#')
        return;
    while (peek(cursor) != EOF && peek(cursor) != '\n' && peek(cursor) != '\r')
        cursor->at++;
}

// -1 if no whole number comes next.
static int next_number(Cursor *cursor) {
    skip_comment(cursor);
    while (isspace(peek(cursor))) {
        cursor->at++;
        skip_comment(cursor);
    }
    if (!isdigit(peek(cursor)))
        return -1;
    int number = 0;
    for (; isdigit(peek(cursor)); cursor->at++) {
        if (number >= INT_MAX / 10)
            return -1;
        number = number * 10 + peek(cursor) - '0';
    }
    skip_comment(cursor);
    bool is_ended = peek(cursor) == EOF || isspace(peek(cursor));
    return is_ended ? number : -1;
}

static int next_binary(Cursor *cursor, size_t sample_size) {
    const uint8_t *sample = cursor->bytes.data + cursor->at;
    cursor->at += sample_size;
    return sample_size == 2 ? (int)read_be16(sample) : *sample;
}

static bool matches(Bytes start) {
    if (start.size < 3 || start.data[0] != 'P' || !isspace(start.data[2]))
        return false;
    int kind = start.data[1];
    return kind == PLAIN_GREY || kind == PLAIN_COLOUR || kind == BINARY_GREY ||
           kind == BINARY_COLOUR;
}

bool pgm_is_plain(Bytes start) {
    return matches(start) && (start.data[1] == PLAIN_GREY || start.data[1] == PLAIN_COLOUR);
}

// Leaves the cursor on the blank that ends the header.
static bool parse_header(Cursor *cursor, Picture *picture, Error *error) {
    cursor->at = 2;
    int cols = next_number(cursor);
    int rows = next_number(cursor);
    int white = next_number(cursor);
    bool has_numbers = cols >= 0 && rows >= 0 && white >= 1 && white <= 65535;
    if (!matches(cursor->bytes) || !has_numbers || peek(cursor) == EOF)
        return fail(error, "the PGM's header is damaged or cut off");
    int kind = cursor->bytes.data[1];
    *picture = (Picture){.cols = cols,
                         .rows = rows,
                         .channels = kind == PLAIN_COLOUR || kind == BINARY_COLOUR ? 3 : 1,
                         .white = (unsigned)white};
    return true;
}

static bool read_header(Bytes start, Picture *picture, Error *error) {
    return parse_header(&(Cursor){.bytes = start}, picture, error);
}

static bool decode(Bytes file, Picture *picture, Error *error) {
    Cursor cursor = {.bytes = file};
    if (!parse_header(&cursor, picture, error))
        return false;
    bool is_plain = pgm_is_plain(file);
    size_t count = area_of(picture->cols, picture->rows) * (size_t)picture->channels;
    size_t sample_size = picture_sample_size(picture);
    size_t least_size = is_plain ? 2 * count - 1 : count * sample_size;
    // One blank ends the header, unless Windows wrote it: then the file is exactly a byte longer.
    bool has_crlf = peek(&cursor) == '\r' && file.size - cursor.at == least_size + 2 &&
                    file.data[cursor.at + 1] == '\n';
    cursor.at += has_crlf ? 2 : 1;
    if (file.size - cursor.at < least_size)
        return fail(error, "the PGM is cut off");

    if (!picture_allocate(picture, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        int value = is_plain ? next_number(&cursor) : next_binary(&cursor, sample_size);
        if (value < 0 || value > (int)picture->white)
            return fail(error,
                        "the PGM is damaged or cut off: sample %zu is not a number from 0 to %u",
                        i + 1, picture->white);
        picture_set_sample(picture, i, (unsigned)value);
    }
    return true;
}

const PictureFormat pgm_format = {
    .name = "PGM", .matches = matches, .read_header = read_header, .decode = decode};
