#include "formats/text/pairs.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static bool is_header(const char *row) {
    return header_has_roles(row, ROLE_X, ROLE_HEIGHT) || header_has_roles(row, ROLE_X, ROLE_Y);
}

static int find_z(const Paths *names) {
    for (int i = 0; i < names->count; i++) {
        const char *name = names->items[i];
        if (text_lower(*name) == 'z' && name_meaning(name).role == ROLE_HEIGHT)
            return i;
    }
    return -1;
}

// The world's Y is up, so beside a z it is passed over. Alone with x, it is the second of a pair.
// On a map it is z that is up.
static bool find_columns(Pairs *pairs, Error *error) {
    if (!header_match(&pairs->names, pairs->header, &pairs->fields, pairs->rows.text,
                      &pairs->separator, error))
        return false;
    pairs->x_column = names_find(&pairs->names, ROLE_X, NULL);
    pairs->z_column = pairs->is_on_map ? -1 : find_z(&pairs->names);
    if (pairs->z_column < 0)
        pairs->z_column = names_find(&pairs->names, ROLE_Y, NULL);
    if (pairs->x_column < 0 || pairs->z_column < 0)
        return fail(error, "the header does not name columns %s: %.60s",
                    pairs->is_on_map ? "x and y, easting and northing, or lon and lat" : "x and z",
                    pairs->header);
    return true;
}

static bool split_plain_row(Pairs *pairs, Error *error) {
    const Rows *rows = &pairs->rows;
    pairs->z_column = 1;
    if (!fields_split_best(&pairs->fields, rows->text, &pairs->separator, error))
        return false;
    if (pairs->fields.count != 2 || fields_count_numbers(&pairs->fields, 0) != 2)
        return fail(error, "line %ld is not two numbers, %s: %.60s", rows->line,
                    pairs->is_on_map ? "'X Y' or 'X,Y'" : "'X Z' or 'X,Z'", rows->text);
    return true;
}

static bool fits_header(const Pairs *pairs) {
    const Fields *fields = &pairs->fields;
    // Between blanks there is no telling which field is missing.
    if (pairs->separator == ' ' && fields->width < pairs->names.count)
        return false;
    if (fields->width <= pairs->x_column || fields->width <= pairs->z_column)
        return false;
    return fields_count_numbers(fields, pairs->names.count) == 0;
}

static bool split_row_under_header(Pairs *pairs, Error *error) {
    const Rows *rows = &pairs->rows;
    if (pairs->names.count == 0 && !find_columns(pairs, error))
        return false;
    if (!fields_split(&pairs->fields, rows->text, pairs->separator, error))
        return false;
    if (!fits_header(pairs))
        return fail(error, "line %ld does not fit the header's %d columns: %.60s", rows->line,
                    pairs->names.count, rows->text);
    return true;
}

// Passes over comments, and keeps the first row if it is a header.
static bool next_data_row(Pairs *pairs, Error *error) {
    Rows *rows = &pairs->rows;
    for (;;) {
        if (!rows_next(rows, error))
            return false;
        if (!rows->text)
            return true;
        if (rows->is_comment)
            continue;
        bool is_first = !pairs->has_started;
        pairs->has_started = true;
        if (!is_first || !is_header(rows->text))
            return true;
        pairs->header = text_copy(rows->text);
        if (!pairs->header)
            return fail_memory(error);
    }
}

static bool read_column(Pairs *pairs, int column, double *value, Error *error) {
    return number_read(pairs->fields.items[column], pairs->rows.line, &pairs->notation, value,
                       error);
}

bool pairs_next(Pairs *pairs, Error *error) {
    if (!next_data_row(pairs, error))
        return false;
    pairs->is_done = pairs->rows.text == NULL;
    if (pairs->is_done)
        return true;
    bool is_split =
        pairs->header ? split_row_under_header(pairs, error) : split_plain_row(pairs, error);
    if (!is_split)
        return false;
    if (!read_column(pairs, pairs->x_column, &pairs->x, error))
        return false;
    if (!read_column(pairs, pairs->z_column, &pairs->z, error))
        return false;
    return notation_check(&pairs->notation, error);
}

void pairs_free(Pairs *pairs) {
    rows_free(&pairs->rows);
    fields_free(&pairs->fields);
    paths_free(&pairs->names);
    free(pairs->header);
}
