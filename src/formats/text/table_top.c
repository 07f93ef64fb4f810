// Titles, notes, comments, a header and a row of units may all stand above the points, and nothing
// marks which is which. So each row is judged by how many numbers it holds, and whether it names x
// and y.
#include "formats/text/table_top.h"

#include <string.h>

#include "base/maths.h"
#include "base/text.h"
#include "formats/text/number.h"

// The points must start within this many rows. Comments are not counted.
enum { MAX_TITLE_ROWS = 40 };

static void forget(char **kept) {
    free(*kept);
    *kept = NULL;
}

static bool keep(char **kept, const char *text, Error *error) {
    free(*kept);
    *kept = text_copy(text);
    if (!*kept)
        return fail_memory(error);
    return true;
}

// A surer kind of header is not displaced.
static bool keep_header(TableTop *top, HeaderKind kind, const char *text, long line, Error *error) {
    if (kind < top->kind)
        return true;
    top->kind = kind;
    top->header_line = line;
    forget(&top->units);
    return keep(&top->header, text, error);
}

static bool keep_first_row(TableTop *top, const Rows *rows, Error *error) {
    if (top->first_row)
        return true;
    top->first_line = rows->line;
    return keep(&top->first_row, rows->text, error);
}

// A comment may be a header too, as in "# x y z" or "# columns: lat, lon, depth".
static bool take_comment(TableTop *top, const Rows *rows, Error *error) {
    const char *colon = strchr(rows->text, ':');
    const char *text = colon ? colon + 1 : rows->text;
    if (top->first_row || !header_has_roles(text, ROLE_X, ROLE_Y))
        return true;
    return keep_header(top, HEADER_COMMENT, text, rows->line, error);
}

// `is_done` is set once the points have surely begun.
static bool take_row(TableTop *top, const Rows *rows, bool *is_done, Error *error) {
    if (!fields_split_best(&top->fields, rows->text, &top->separator, error))
        return false;
    int numbers = fields_count_numbers(&top->fields, 0);
    bool is_under_header = top->kind == HEADER_PLAIN;

    // A header may hold numbers, as "x,y,2019,2020" does, and a point's note may hold "north east".
    bool is_surely_point =
        numbers >= 2 && (is_under_header || number_is_valid(top->fields.items[0]));
    if (!is_surely_point && header_has_roles(rows->text, ROLE_X, ROLE_Y)) {
        forget(&top->first_row);
        return keep_header(top, HEADER_PLAIN, rows->text, rows->line, error);
    }
    if (is_under_header && !top->units && !strpbrk(rows->text, "0123456789"))
        return keep(&top->units, rows->text, error);

    // Two numbers are a point with a gap for its height, unless a header turns up below them.
    *is_done = is_under_header || numbers >= 3;
    if (*is_done || numbers == 2)
        return keep_first_row(top, rows, error);
    if (top->first_row)
        return true;
    return keep_header(top, HEADER_WORDS, rows->text, rows->line, error);
}

static bool take_rows(TableTop *top, Rows *rows, Error *error) {
    bool is_done = false;
    for (int count = 0; count < MAX_TITLE_ROWS && !is_done;) {
        if (!rows_next(rows, error))
            return false;
        if (!rows->text)
            break;
        if (rows->is_comment) {
            if (!take_comment(top, rows, error))
                return false;
            continue;
        }
        if (!take_row(top, rows, &is_done, error))
            return false;
        count++;
    }
    return true;
}

bool table_top_read(TableTop *top, const File *file, Error *error) {
    Rows rows = {.file = file};
    bool ok = take_rows(top, &rows, error);
    rows_free(&rows);
    return ok;
}

// Gives names to the columns that have none.
static bool name_by_number(TableTop *top, Error *error) {
    int count = max_int(top->fields.count, min_int(top->fields.width, 3));
    while (top->names.count < count) {
        char name[32];
        snprintf(name, sizeof name, "column %d", top->names.count + 1);
        if (!paths_add(&top->names, name, error))
            return false;
    }
    return true;
}

// R's write.table puts each row's name first, in quotes, and none above it.
static bool name_row_names(TableTop *top, Error *error) {
    Paths *names = &top->names;
    if (*top->first_row != '"' || top->fields.count != names->count + 1)
        return true;
    if (!paths_add(names, "", error))
        return false;
    char *blank = names->items[names->count - 1];
    memmove(names->items + 1, names->items, (size_t)(names->count - 1) * sizeof blank);
    names->items[0] = blank;
    return true;
}

// "North East Survey" is a title, not the names of columns. What names a height too is a header.
static bool is_title(const TableTop *top) {
    int names = top->names.count;
    bool names_height = names_find(&top->names, ROLE_HEIGHT, NULL) >= 0;
    bool fits_row = names >= top->fields.count && names <= top->fields.width;
    switch (top->kind) {
    case HEADER_PLAIN:
        return !names_height && top->separator == ' ' && !fits_row;
    case HEADER_COMMENT:
        return !names_height || names != top->fields.width;
    default:
        return !fits_row;
    }
}

// Between commas, more values than names may be numbers that their decimal commas split. Between
// blanks, with fewer, there is no telling which is missing.
static bool check_header(TableTop *top, Error *error) {
    bool has_more = fields_count_numbers(&top->fields, top->names.count) > 0;
    bool may_be_split = has_more && top->separator == ',' && !strchr(top->first_row, '.');
    bool has_lost_one = top->separator == ' ' && top->names.count > top->fields.width;
    if (may_be_split || has_lost_one)
        return fail(error,
                    "line %ld names %d columns, but line %ld has %d values; check its separators "
                    "and its decimal marks",
                    top->header_line, top->names.count, top->first_line, top->fields.count);
    top->is_doubtful |= has_more;
    return true;
}

// Splits the first row as the header is split, or finds that there is no header after all.
static bool split_under_header(TableTop *top, Error *error) {
    if (!header_match(&top->names, top->header, &top->fields, top->first_row, &top->separator,
                      error))
        return false;
    if (!name_row_names(top, error))
        return false;
    if (!is_title(top))
        return check_header(top, error);
    top->is_doubtful = top->kind != HEADER_WORDS;
    top->kind = HEADER_NONE;
    paths_free(&top->names);
    return true;
}

bool table_top_split(TableTop *top, Error *error) {
    if (!top->first_row)
        return fail(error, "has no points: no row of x, y and a height was found");
    if (top->kind != HEADER_NONE && !split_under_header(top, error))
        return false;
    if (top->kind == HEADER_NONE &&
        !fields_split_best(&top->fields, top->first_row, &top->separator, error))
        return false;
    return name_by_number(top, error);
}

void table_top_free(TableTop *top) {
    free(top->header);
    free(top->units);
    free(top->first_row);
    fields_free(&top->fields);
    paths_free(&top->names);
    *top = (TableTop){0};
}
