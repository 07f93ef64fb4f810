// PGM and PPM, binary and plain. stb_image refuses the plain form and swaps 16-bit samples' bytes.
#include <ctype.h>
#include <limits.h>

#include "base/maths.h"
#include "base/memory.h"
#include "formats/picture.h"

typedef struct {
    Bytes bytes;
    size_t at;
} Cursor;

static int peek(const Cursor *cursor) {
    return cursor->at < cursor->bytes.size ? cursor->bytes.data[cursor->at] : EOF;
}

static void skip_comment(Cursor *cursor) {
    if (peek(cursor) == '#')
        while (peek(cursor) != EOF && peek(cursor) != '\n' && peek(cursor) != '\r')
            cursor->at++;
}

// -1 if no whole number comes next.
static int next_number(Cursor *cursor) {
    for (skip_comment(cursor); isspace(peek(cursor)); skip_comment(cursor))
        cursor->at++;
    int number = isdigit(peek(cursor)) ? 0 : -1;
    for (; isdigit(peek(cursor)); cursor->at++) {
        if (number >= INT_MAX / 10)
            return -1;
        number = number * 10 + peek(cursor) - '0';
    }
    skip_comment(cursor);
    return peek(cursor) == EOF || isspace(peek(cursor)) ? number : -1;
}

static bool matches(Bytes start) {
    if (start.size < 3 || start.data[0] != 'P' || !isspace(start.data[2]))
        return false;
    return start.data[1] == '2' || start.data[1] == '3' || start.data[1] == '5' ||
           start.data[1] == '6';
}

static bool parse_header(Cursor *cursor, Picture *picture, Error *error) {
    cursor->at = 2;
    int cols = next_number(cursor), rows = next_number(cursor), white = next_number(cursor);
    if (!matches(cursor->bytes) || cols < 0 || rows < 0 || white < 1 || white > 65535 ||
        peek(cursor) == EOF)
        return fail(error, "the PGM's header is damaged or cut off");
    int kind = cursor->bytes.data[1];
    *picture = (Picture){cols, rows, kind == '3' || kind == '6' ? 3 : 1, (unsigned)white, NULL};
    return true;
}

static bool read_header(Bytes start, Picture *picture, Error *error) {
    return parse_header(&(Cursor){start, 0}, picture, error);
}

static int next_binary(Cursor *cursor, size_t sample_size) {
    const uint8_t *sample = cursor->bytes.data + cursor->at;
    cursor->at += sample_size;
    return sample_size == 2 ? (int)read_be16(sample) : *sample;
}

static bool decode(Bytes file, Picture *picture, Error *error) {
    Cursor cursor = {file, 0};
    if (!parse_header(&cursor, picture, error))
        return false;
    bool is_plain = file.data[1] < '5';
    size_t count = area_of(picture->cols, picture->rows) * (size_t)picture->channels,
           sample_size = picture->white > 255 ? 2 : 1;
    size_t needed = count * (is_plain ? 2 : sample_size) - is_plain;
    // One blank ends the header, unless Windows wrote it: then the file is exactly a byte longer.
    bool has_crlf = peek(&cursor) == '\r' && file.size - cursor.at == needed + 2 &&
                    file.data[cursor.at + 1] == '\n';
    cursor.at += has_crlf ? 2 : 1;
    if (file.size - cursor.at < needed)
        return fail(error, "the PGM is cut off");
    picture->samples = allocate(count, sample_size, error);
    for (size_t i = 0; picture->samples && i < count; i++) {
        int value = is_plain ? next_number(&cursor) : next_binary(&cursor, sample_size);
        if (value < 0 || value > (int)picture->white)
            return fail(error,
                        "the PGM is damaged or cut off: sample %zu is not a number from 0 to %u",
                        i + 1, picture->white);
        if (sample_size == 2)
            ((uint16_t *)picture->samples)[i] = (uint16_t)value;
        else
            ((uint8_t *)picture->samples)[i] = (uint8_t)value;
    }
    return picture->samples != NULL;
}

const PictureFormat pgm_format = {"PGM", matches, read_header, decode};
