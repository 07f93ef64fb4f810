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
static bool find_columns(Pairs *pairs, Error *error) {
    if (!header_match(&pairs->names, pairs->header, &pairs->fields, pairs->rows.text,
                      &pairs->separator, error))
        return false;
    pairs->x_column = names_find(&pairs->names, ROLE_X, NULL);
    pairs->z_column = find_z(&pairs->names);
    if (pairs->z_column < 0)
        pairs->z_column = names_find(&pairs->names, ROLE_Y, NULL);
    return (pairs->x_column >= 0 && pairs->z_column >= 0) ||
           fail(error, "the header does not name columns x and z: %.60s", pairs->header);
}

static bool split_row(Pairs *pairs, Error *error) {
    const char *row = pairs->rows.text;
    Fields *fields = &pairs->fields;
    if (!pairs->header) {
        pairs->z_column = 1;
        if (!fields_split_best(fields, row, &pairs->separator, error))
            return false;
        return (fields->count == 2 && fields_count_numbers(fields, 0) == 2) ||
               fail(error, "line %ld is not two numbers, 'X Z' or 'X,Z': %.60s", pairs->rows.line,
                    row);
    }
    if (pairs->names.count == 0 && !find_columns(pairs, error))
        return false;
    if (!fields_split(fields, row, pairs->separator, error))
        return false;
    int least_width = pairs->separator == ' ' ? pairs->names.count : 0;
    bool fits = fields->width >= least_width && fields->width > pairs->x_column &&
                fields->width > pairs->z_column &&
                fields_count_numbers(fields, pairs->names.count) == 0;
    return fits || fail(error, "line %ld does not fit the header's %d columns: %.60s",
                        pairs->rows.line, pairs->names.count, row);
}

bool pairs_next(Pairs *pairs, Error *error) {
    Rows *rows = &pairs->rows;
    for (;;) {
        if (!rows_next(rows, error))
            return false;
        pairs->is_done = rows->text == NULL;
        if (pairs->is_done)
            return true;
        if (rows->is_comment)
            continue;
        if (pairs->count++ > 0 || !is_header(rows->text))
            break;
        pairs->header = text_copy(rows->text);
        if (!pairs->header)
            return fail_memory(error);
    }
    if (!split_row(pairs, error))
        return false;
    char **items = pairs->fields.items;
    return number_read(items[pairs->x_column], rows->line, &pairs->notation, &pairs->x, error) &&
           number_read(items[pairs->z_column], rows->line, &pairs->notation, &pairs->z, error) &&
           notation_check(&pairs->notation, error);
}

void pairs_free(Pairs *pairs) {
    rows_free(&pairs->rows);
    fields_free(&pairs->fields);
    paths_free(&pairs->names);
    free(pairs->header);
}
