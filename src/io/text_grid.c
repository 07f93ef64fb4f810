#include "io/text_grid.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum { WORD_SIZE = 64, BUFFER_SIZE = 65536, HEADER_LINES = 8 };

static const char *const BLANKS = " \t\r\n", *const DIGITS = "0123456789";

static bool is_key(const char *word) {
    static const char *const keys[] = {"ncols",     "nrows",       "xllcorner", "yllcorner",
                                       "xllcenter", "yllcenter",   "cellsize",  "dx",
                                       "dy",        "nodata_value"};
    for (int i = 0; i < COUNT_OF(keys); i++)
        if (text_same(word, keys[i]))
            return true;
    return false;
}

bool text_grid_is_esri(const char *start) {
    char word[WORD_SIZE];
    start += text_byte_order_mark(start);
    start += strspn(start, BLANKS);
    snprintf(word, sizeof word, "%.*s", (int)strcspn(start, BLANKS), start);
    return is_key(word);
}

bool text_grid_is_untidy(const char *start) {
    if (text_byte_order_mark(start))
        return true;
    const char *line = text_grid_is_esri(start) ? start : "";
    for (int i = 0; i < HEADER_LINES && *line; i++) {
        const char *word = line + strspn(line, BLANKS);
        if (word != line && isalpha((unsigned char)*word))
            return true;
        line = word + strcspn(word, "\r\n");
        line += *line == '\r';
        line += *line == '\n';
    }
    return false;
}

size_t text_grid_tidy(char *text, size_t size) {
    size_t kept = 0;
    for (size_t at = text_byte_order_mark(text); at < size; at++) {
        char letter = (char)(text[at] == '\r' ? '\n' : text[at]);
        if (!isspace((unsigned char)letter) || (kept > 0 && text[kept - 1] != '\n'))
            text[kept++] = letter;
    }
    return kept;
}

typedef struct {
    bool is_esri, commas_part_columns;
    char word[WORD_SIZE];
    size_t length;
    long line;
    bool in_header, after_key; // in an XYZ file, the header is the first line
    size_t values;
    long comma_line;       // where a comma was last seen in a number
    bool comma_is_decimal; // one was not followed by exactly three digits
} Scan;

static bool is_number(Scan *scan, const char *text) {
    text += *text == '-' || *text == '+';
    size_t whole = strspn(text, DIGITS), fraction = 0;
    if (whole == 0 && (text_same(text, "nan") || text_same(text, "inf")))
        return true;
    text += whole;
    if (*text == '.' || *text == ',') {
        fraction = strspn(text + 1, DIGITS);
        scan->comma_line = *text == ',' ? scan->line : scan->comma_line;
        scan->comma_is_decimal |= *text == ',' && (fraction != 3 || whole > 3);
        text += 1 + fraction;
    }
    if (*text == 'e' || *text == 'E') {
        text += text[1] == '-' || text[1] == '+' ? 2 : 1;
        return whole + fraction > 0 && *text && !text[strspn(text, DIGITS)];
    }
    return whole + fraction > 0 && !*text;
}

static bool end_word(Scan *scan, Error *error) {
    char *word = scan->word;
    word[scan->length] = '\0';
    scan->length = 0;
    if (scan->is_esri && scan->in_header && !scan->after_key) {
        scan->in_header = scan->after_key = is_key(word);
        if (scan->after_key)
            return true;
    }
    bool is_column_name = !scan->is_esri && scan->values == 0 && scan->line == 1;
    if (is_number(scan, word))
        scan->values += !scan->after_key;
    else if (!is_column_name)
        return fail(error,
                    "line %ld: '%s' is not a number; a void must be written as the nodata value",
                    scan->line, word);
    scan->after_key = false;
    return true;
}

// An XYZ file's commas part its columns, unless blanks or semicolons part it into three.
static bool commas_part_columns(const char *text) {
    const char *line = text + strcspn(text, "\r\n"); // the first may hold the columns' names
    line += strspn(line, BLANKS);
    int gaps = 0;
    for (; *line && !strchr("\r\n", *line); line++)
        gaps += isdigit((unsigned char)*line) && line[1] && strchr(" \t;", line[1]);
    return gaps < 2;
}

static bool is_separator(const Scan *scan, int letter) {
    return isspace(letter) ||
           (!scan->is_esri && (letter == ';' || (letter == ',' && scan->commas_part_columns)));
}

static bool scan_file(Scan *scan, const File *file, Error *error) {
    uint8_t buffer[BUFFER_SIZE + 1] = {0};
    for (size_t offset = 0; offset < file->size; offset += BUFFER_SIZE) {
        size_t size = file->size - offset < BUFFER_SIZE ? file->size - offset : BUFFER_SIZE;
        if (!file_read(file, offset, buffer, size, error))
            return false;
        if (offset == 0)
            scan->commas_part_columns = commas_part_columns((const char *)buffer);
        for (size_t i = offset ? 0 : text_byte_order_mark((const char *)buffer); i < size; i++) {
            if (is_separator(scan, buffer[i])) {
                if (scan->length > 0 && !end_word(scan, error))
                    return false;
                scan->line += buffer[i] == '\n';
            } else if (scan->length < WORD_SIZE - 1) {
                scan->word[scan->length++] = (char)(buffer[i] ? buffer[i] : '?');
            }
        }
    }
    return scan->length == 0 || end_word(scan, error);
}

bool text_grid_check(const File *file, TextGrid grid, Notices *notices, Error *error) {
    bool is_esri = grid.is_esri;
    size_t samples = grid.samples;
    Scan scan = {.is_esri = is_esri, .line = 1, .in_header = true};
    if (!scan_file(&scan, file, error))
        return false;
    bool is_sparse = !is_esri && scan.values < 3 * samples;
    if (is_sparse && !grid.gaps_are_voids)
        return fail(error,
                    "has %zu points for %zu samples, and its gaps would read as 0; list every "
                    "point, and mark the gaps for --nodata",
                    scan.values / 3, samples);
    if (is_sparse)
        notices_add(
            notices,
            "has %zu points for %zu samples, so it is sparse or cut off; the rest are voids",
            scan.values / 3, samples);
    if (is_esri && scan.values != samples)
        return fail(error, "has %zu values where its header promises %zu; %s", scan.values, samples,
                    scan.values < samples ? "it is cut off, or a value is missing"
                                          : "check ncols and nrows");
    if (scan.comma_line && !scan.comma_is_decimal)
        return fail(error,
                    "line %ld: a comma before three digits may mark decimals or thousands; write a "
                    "point, or nothing",
                    scan.comma_line);
    return true;
}
