#include "formats/text/rows.h"

#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "formats/text/number.h"

enum { END_OF_DOS_FILE = 0x1A };

// Leaves the buffer empty at the end of the text.
static bool refill(Rows *rows, Error *error) {
    rows->at = 0;
    if (rows->stream) {
        int byte = getc(rows->stream);
        rows->buffer[0] = (uint8_t)byte;
        rows->filled = byte != EOF;
        return !ferror(rows->stream) || fail(error, "%s", strerror(errno));
    }
    size_t left = rows->file->size - rows->offset;
    rows->filled = left < sizeof rows->buffer ? left : sizeof rows->buffer;
    rows->offset += rows->filled;
    return file_read(rows->file, rows->offset - rows->filled, rows->buffer, rows->filled, error);
}

// A quote opens only where a field may start, so that inches and seconds of arc are plain text.
// Two together stand for one: the first closes, and the second opens again.
static bool opens_quote(const char *row, size_t length, size_t last_closed) {
    return length == 0 || length == last_closed || strchr(SEPARATORS, row[length - 1]) ||
           (length == 3 && text_starts_with(row, BYTE_ORDER_MARK));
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
    size_t length = 0, last_closed = 0;
    bool is_quoted = false;
    rows->line = rows->line_ends + 1;
    for (;;) {
        if (length + 2 > rows->capacity &&
            !reserve(&rows->held, &rows->capacity, length + 256, 1, error))
            return false;
        rows->held[length] = '\0';
        if (rows->at == rows->filled && !refill(rows, error))
            return false;
        *is_last = rows->filled == 0;
        if (*is_last)
            return !is_quoted || fail(error, "line %ld: a quote is never closed", rows->line);
        int byte = rows->buffer[rows->at++], previous = rows->previous;
        rows->previous = byte;
        if (byte == END_OF_DOS_FILE || (byte == '\n' && previous == '\r'))
            continue;
        if (byte == '\n' || byte == '\r') {
            rows->line_ends++;
            if (!is_quoted)
                return true;
        } else if (byte == '"' && is_quoted) {
            is_quoted = false;
            last_closed = length + 1;
        } else if (byte == '"') {
            is_quoted = opens_quote(rows->held, length, last_closed) &&
                        !comment_mark(skip_to_content(rows->held));
        }
        rows->held[length++] = (char)(byte ? byte : '?');
    }
}

bool rows_next(Rows *rows, Error *error) {
    for (bool is_last = false; !is_last;) {
        if (!read_row(rows, &is_last, error))
            return false;
        char *content = skip_to_content(rows->held);
        if (!content[strspn(content, SEPARATORS "\"")])
            continue;
        size_t mark = comment_mark(content);
        rows->is_comment = mark > 0;
        rows->text = mark > 0 ? content + mark : rows->held + text_byte_order_mark(rows->held);
        return true;
    }
    rows->text = NULL;
    return true;
}

void rows_free(Rows *rows) {
    free(rows->held);
    rows->held = rows->text = NULL;
    rows->capacity = 0;
}

static bool is_blank(char letter) {
    return letter == ' ' || letter == '\t';
}

static bool ends_field(char letter, char separator) {
    return letter == '\0' || letter == separator || (separator == ' ' && letter == '\t');
}

// Copies what stands between a pair of quotes, and returns the place after them.
static const char *copy_quoted(const char *row, char **out) {
    for (row++; *row; row++) {
        if (*row == '"' && *++row != '"')
            break;
        *(*out)++ = *row;
    }
    return row;
}

bool fields_split(Fields *fields, const char *row, char separator, Error *error) {
    fields->count = fields->width = 0;
    if (!reserve(&fields->text, &fields->text_capacity, strlen(row) + 1, 1, error))
        return false;
    for (char *out = fields->text;; row++) {
        while (is_blank(*row) && (*row != separator || separator == ' '))
            row++;
        if (separator == ' ' && !*row)
            return true;
        char *field = out;
        if (*row == '"')
            row = copy_quoted(row, &out);
        while (!ends_field(*row, separator))
            *out++ = *row++;
        while (out > field && is_blank(out[-1]))
            out--;
        *out++ = '\0';
        if (!reserve(&fields->items, &fields->items_capacity, (size_t)fields->width + 1,
                     sizeof *fields->items, error))
            return false;
        fields->items[fields->width++] = field;
        if (*field)
            fields->count = fields->width;
        if (!*row)
            return true;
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
    int best_score = -2;
    for (const char *candidate = SEPARATORS; *candidate; candidate++) {
        if (!fields_split(fields, row, *candidate, error))
            return false;
        // Tabs that only line the columns up are blanks.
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
