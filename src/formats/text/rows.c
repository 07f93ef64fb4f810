// Quoting follows CSV, as RFC 4180 gives it, but for any of the usual separators and line ends.
#include "formats/text/rows.h"

#include <errno.h>
#include <limits.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "formats/text/number.h"

enum { END_OF_DOS_FILE = 0x1A };

// Leaves the buffer empty at the end of the text. A stream gives one byte at a time.
static bool refill(Rows *rows, Error *error) {
    rows->at = 0;
    if (rows->stream) {
        int byte = getc(rows->stream);
        if (ferror(rows->stream))
            return fail(error, "%s", strerror(errno));
        rows->buffer[0] = (uint8_t)byte;
        rows->filled = byte == EOF ? 0 : 1;
        return true;
    }
    size_t start = rows->offset;
    size_t left = rows->file->size - start;
    rows->filled = left < sizeof rows->buffer ? left : sizeof rows->buffer;
    rows->offset += rows->filled;
    return file_read(rows->file, start, rows->buffer, rows->filled, error);
}

// Gives EOF at the end, and passes over the LF of a CRLF and DOS's end-of-file mark.
static bool next_byte(Rows *rows, int *byte, Error *error) {
    for (;;) {
        if (rows->at == rows->filled && !refill(rows, error))
            return false;
        if (rows->filled == 0) {
            *byte = EOF;
            return true;
        }
        *byte = rows->buffer[rows->at++];
        bool ends_crlf = *byte == '\n' && rows->previous_byte == '\r';
        rows->previous_byte = *byte;
        if (!ends_crlf && *byte != END_OF_DOS_FILE)
            return true;
    }
}

// A quote opens only where a field may start, so that inches and seconds of arc are plain text.
// Two together stand for one: the first closes, and the second opens again.
static bool opens_quote(const char *row, size_t length, size_t last_closed) {
    if (length == text_byte_order_mark(row) || length == last_closed)
        return true;
    return strchr(SEPARATORS, row[length - 1]) != NULL;
}

// How many bytes mark the row as a comment. A spreadsheet's errors also start with #.
static size_t comment_mark(const char *row) {
    static const char *const errors[] = {"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NAME?"};
    if (text_starts_with(row, "//"))
        return 2;
    if (*row != '#' && *row != '%')
        return 0;
    for (int i = 0; i < COUNT_OF(errors); i++)
        if (text_starts_with(row, errors[i]))
            return 0;
    return 1;
}

static char *skip_to_content(char *row) {
    row += text_byte_order_mark(row);
    return row + strspn(row, " \t");
}

// Reads up to a line end into `held`. `is_last` is set if the text ended first.
static bool read_row(Rows *rows, bool *is_last, Error *error) {
    size_t length = 0;
    size_t last_closed = 0; // the length just after a closing quote
    bool is_quoted = false;
    rows->line = rows->line_ends + 1;
    for (;;) {
        if (length + 2 > rows->capacity &&
            !reserve(&rows->held, &rows->capacity, length + 256, 1, error))
            return false;
        rows->held[length] = '\0';
        int byte;
        if (!next_byte(rows, &byte, error))
            return false;
        *is_last = byte == EOF;
        if (*is_last)
            break;
        if (byte == '\n' || byte == '\r') {
            rows->line_ends++;
            if (!is_quoted)
                break;
        } else if (byte == '"' && is_quoted) {
            is_quoted = false;
            last_closed = length + 1;
        } else if (byte == '"') {
            bool is_comment = comment_mark(skip_to_content(rows->held)) > 0;
            is_quoted = !is_comment && opens_quote(rows->held, length, last_closed);
        }
        rows->held[length++] = (char)(byte ? byte : '?');
    }
    if (is_quoted)
        return fail(error, "line %ld: a quote is never closed", rows->line);
    return true;
}

bool rows_next(Rows *rows, Error *error) {
    for (bool is_last = false; !is_last;) {
        if (!read_row(rows, &is_last, error))
            return false;
        char *content = skip_to_content(rows->held);
        bool is_empty = content[strspn(content, SEPARATORS "\"")] == '\0';
        if (is_empty)
            continue;
        size_t mark = comment_mark(content);
        rows->is_comment = mark > 0;
        if (rows->is_comment)
            rows->text = content + mark;
        else
            rows->text = rows->held + text_byte_order_mark(rows->held);
        return true;
    }
    rows->text = NULL;
    return true;
}

void rows_free(Rows *rows) {
    free(rows->held);
    rows->held = NULL;
    rows->text = NULL;
    rows->capacity = 0;
}

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

static bool ends_field(char letter, char separator) {
    return letter == '\0' || letter == separator || (separator == ' ' && letter == '\t');
}

// A tab is skipped too, unless it is the separator.
static const char *skip_blanks(const char *row, char separator) {
    while (*row == ' ' || (*row == '\t' && separator != '\t'))
        row++;
    return row;
}

// Copies what stands between a pair of quotes, and returns the place after them.
static const char *copy_quoted(const char *row, char **out) {
    for (row++; *row; row++) {
        if (row[0] == '"' && row[1] != '"')
            return row + 1;
        if (row[0] == '"') // two stand for one
            row++;
        *(*out)++ = *row;
    }
    return row;
}

// Copies a field and a terminating zero, and returns the place of what ended it.
static const char *copy_field(const char *row, char separator, char **out) {
    const char *start = *out;
    if (*row == '"')
        row = copy_quoted(row, out);
    char *end = *out;
    while (!ends_field(*row, separator))
        *end++ = *row++;
    while (end > start && is_blank(end[-1]))
        end--;
    *end = '\0';
    *out = end + 1;
    return row;
}

static bool add_field(Fields *fields, char *field, Error *error) {
    size_t needed = (size_t)fields->width + 1;
    if (!reserve(&fields->items, &fields->items_capacity, needed, sizeof *fields->items, error))
        return false;
    fields->items[fields->width++] = field;
    if (*field)
        fields->count = fields->width;
    return true;
}

bool fields_split(Fields *fields, const char *row, char separator, Error *error) {
    fields->count = 0;
    fields->width = 0;
    if (!reserve(&fields->text, &fields->text_capacity, strlen(row) + 1, 1, error))
        return false;
    char *out = fields->text;
    for (;;) {
        row = skip_blanks(row, separator);
        if (separator == ' ' && !*row)
            return true;
        char *field = out;
        row = copy_field(row, separator, &out);
        if (!add_field(fields, field, error))
            return false;
        if (!*row)
            return true;
        row++;
    }
}

int fields_count_numbers(const Fields *fields, int first) {
    int numbers = 0;
    for (int i = first; i < fields->count; i++)
        numbers += number_is_valid(fields->items[i]);
    return numbers;
}

static bool has_empty_field(const Fields *fields) {
    for (int i = 0; i < fields->count; i++)
        if (!*fields->items[i])
            return true;
    return false;
}

bool fields_split_best(Fields *fields, const char *row, char *separator, Error *error) {
    int best_score = INT_MIN;
    for (const char *candidate = SEPARATORS; *candidate; candidate++) {
        if (!fields_split(fields, row, *candidate, error))
            return false;
        // Tabs that only line the columns up are blanks, so they lose a tie.
        bool is_padded = *candidate == '\t' && has_empty_field(fields);
        int score = 2 * fields_count_numbers(fields, 0) - is_padded;
        if (score > best_score) {
            best_score = score;
            *separator = *candidate;
        }
    }
    return fields_split(fields, row, *separator, error);
}

void fields_free(Fields *fields) {
    free(fields->items);
    free(fields->text);
    *fields = (Fields){0};
}
