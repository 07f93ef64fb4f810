#include "io/text/columns.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "io/text/number.h"

// Titles and notes may stand above the header, for this many rows. Comments are not counted.
enum { MAX_TITLE_ROWS = 40 };

// The top of a table.
typedef struct {
    char *header; // NULL if there is none
    long header_line;
    bool header_is_comment, header_names_axes;
    char *units; // a row between the header and the points, or NULL
    char *first_row;
    long first_line;
    Fields fields;
    Paths names; // one for each column
} Top;

static void top_free(Top *top) {
    free(top->header);
    free(top->units);
    free(top->first_row);
    fields_free(&top->fields);
    paths_free(&top->names);
}

static bool keep(char **kept, const char *text, Error *error) {
    free(*kept);
    *kept = text ? text_copy(text) : NULL;
    return *kept || !text || fail_memory(error);
}

static bool keep_header(Top *top, const Rows *rows, const char *text, bool names_axes,
                        Error *error) {
    top->header_line = rows->line;
    top->header_is_comment = rows->is_comment;
    top->header_names_axes = names_axes;
    return keep(&top->header, text, error) && keep(&top->units, NULL, error);
}

// A comment may be a header too, as in "# x y z" or "# columns: lat, lon, depth".
static bool take_comment(Top *top, const Rows *rows, Error *error) {
    const char *colon = strchr(rows->text, ':'), *text = colon ? colon + 1 : rows->text;
    bool has_better = top->header_names_axes && !top->header_is_comment;
    if (top->first_row || has_better || !header_has_roles(text, ROLE_X, ROLE_Y))
        return true;
    return keep_header(top, rows, text, true, error);
}

// The points start at the first row with two numbers, as a gap has no third. But a title may hold
// two numbers as well, so the search for a header goes on to a row with three.
static bool take_row(Top *top, const Rows *rows, bool *is_done, Error *error) {
    char separator;
    if (!fields_split_best(&top->fields, rows->text, &separator, error))
        return false;
    int numbers = fields_count_numbers(&top->fields, 0);
    bool is_under_header = top->header_names_axes && !top->header_is_comment;
    bool is_point = numbers >= 2 && (is_under_header || number_is_valid(top->fields.items[0]));
    if (!is_point && header_has_roles(rows->text, ROLE_X, ROLE_Y))
        return keep(&top->first_row, NULL, error) &&
               keep_header(top, rows, rows->text, true, error);
    bool may_be_units = !top->units && !strpbrk(rows->text, "0123456789");
    *is_done = numbers >= 3 || (is_under_header && !may_be_units);
    if (top->first_row)
        return true;
    if (*is_done || numbers == 2) {
        top->first_line = rows->line;
        return keep(&top->first_row, rows->text, error);
    }
    if (is_under_header)
        return keep(&top->units, rows->text, error);
    return top->header_names_axes || keep_header(top, rows, rows->text, false, error);
}

static bool read_top(Top *top, const File *file, Error *error) {
    Rows rows = {.file = file};
    bool ok = true, is_done = false;
    for (int count = 0; ok && !is_done && count < MAX_TITLE_ROWS; count += !rows.is_comment) {
        ok = rows_next(&rows, error);
        if (!ok || !rows.text)
            break;
        ok = rows.is_comment ? take_comment(top, &rows, error)
                             : take_row(top, &rows, &is_done, error);
    }
    rows_free(&rows);
    return ok;
}

bool columns_match(Bytes start) {
    File file = file_from_memory(start);
    Top top = {0};
    Error ignored;
    char separator;
    read_top(&top, &file, &ignored);
    // Prose holds numbers too, so with no header the row must start with them.
    bool matches = top.first_row && top.header_names_axes;
    if (top.first_row && !matches &&
        fields_split_best(&top.fields, top.first_row, &separator, &ignored))
        matches = top.fields.width >= 3 && number_is_valid(top.fields.items[0]) &&
                  number_is_valid(top.fields.items[1]);
    top_free(&top);
    return matches;
}

// Splits the first row, and leaves names only if the header's fit it.
static bool split_top(Top *top, Columns *columns, Error *error) {
    Fields *fields = &top->fields;
    if (!top->header)
        return fields_split_best(fields, top->first_row, &columns->separator, error);
    if (!header_match(&top->names, top->header, fields, top->first_row, &columns->separator, error))
        return false;
    bool may_be_short = columns->separator != ' ' && top->header_names_axes;
    bool fits = fields_count_numbers(fields, top->names.count) == 0 &&
                (top->names.count <= fields->width || may_be_short);
    if (fits)
        return true;
    if (top->header_names_axes && !top->header_is_comment)
        return fail(error,
                    "line %ld names %d columns, but line %ld has %d values; check its separators "
                    "and its decimal marks",
                    top->header_line, top->names.count, top->first_line, fields->count);
    paths_free(&top->names);
    return true;
}

static bool name_by_number(Top *top, Error *error) {
    for (int i = 0; i < top->fields.width; i++) {
        char name[32];
        snprintf(name, sizeof name, "column %d", i + 1);
        if (!paths_add(&top->names, name, error))
            return false;
    }
    return true;
}

static bool is_index(const Top *top, int column) {
    return name_meaning(top->names.items[column]).role == ROLE_INDEX;
}

// By name; else the first two columns that are neither an index nor named as heights.
static bool choose_axes(const Top *top, Columns *columns, bool *is_doubtful, Error *error) {
    columns->x = header_find(&top->names, ROLE_X, is_doubtful);
    columns->y = header_find(&top->names, ROLE_Y, is_doubtful);
    int height = header_find(&top->names, ROLE_HEIGHT, NULL);
    for (int i = 0; i < top->names.count && (columns->x < 0 || columns->y < 0); i++) {
        if (is_index(top, i) || i == height || i == columns->x || i == columns->y)
            continue;
        *(columns->x < 0 ? &columns->x : &columns->y) = i;
        *is_doubtful |= top->header != NULL;
    }
    return (columns->x >= 0 && columns->y >= 0) ||
           fail(error, "line %ld: has no columns for x and y", top->first_line);
}

// Any other column may, unless it is an index or holds words.
static bool may_be_height(const Top *top, const Columns *columns, int column) {
    Role role = name_meaning(top->names.items[column]).role;
    if (column == columns->x || column == columns->y || role != ROLE_NONE)
        return role == ROLE_HEIGHT;
    const char *value = column < top->fields.count ? top->fields.items[column] : "";
    return number_is_valid(value) || (column == 2 && !top->header) ||
           (!*value && column < top->fields.width - 1) || top->names.count == 3;
}

// The columns that may be heights are the table's bands.
static bool choose_height(const Top *top, Columns *columns, const Band *band, Notices *notices,
                          Error *error) {
    Paths bands = {0};
    bool ok = true;
    for (int i = 0; ok && i < top->names.count; i++)
        if (may_be_height(top, columns, i))
            ok = paths_add(&bands, top->names.items[i], error);
    if (ok && bands.count == 0)
        ok = fail(error, "line %ld: has x and y, but no column of heights", top->first_line);
    int chosen = band_likeliest(&bands);
    bool is_doubtful = false;
    if (ok && band_is_given(band))
        ok = band_find(band, &bands, "column of heights", &chosen, error);
    else if (ok && bands.count > 1 &&
             (header_find(&bands, ROLE_HEIGHT, &is_doubtful) < 0 || is_doubtful))
        band_notice(&bands, chosen, "band", notices);
    paths_free(&bands);
    for (int i = 0; i < top->names.count; i++)
        if (may_be_height(top, columns, i) && chosen-- == 0)
            columns->z = i;
    return ok;
}

// Units stand in the names, or in a row of their own.
static bool describe(const Top *top, Columns *columns, Error *error) {
    Paths units = {0};
    if (top->units && !header_split(&units, top->units, columns->separator, error)) {
        paths_free(&units);
        return false;
    }
    const int chosen[3] = {columns->x, columns->y, columns->z};
    for (int i = 0; i < 3; i++) {
        char name[256];
        snprintf(name, sizeof name, "%s %s", top->names.items[chosen[i]],
                 chosen[i] < units.count ? units.items[chosen[i]] : "");
        columns->meanings[i] = name_meaning(name);
    }
    paths_free(&units);
    snprintf(columns->description, sizeof columns->description,
             "x is '%.40s', y is '%.40s' and the height is '%.40s'", top->names.items[columns->x],
             top->names.items[columns->y], top->names.items[columns->z]);
    return true;
}

// Between blanks an empty field leaves no trace, and the next would take its place.
static void set_widths(const Top *top, Columns *columns) {
    columns->width = top->names.count;
    columns->least_width = max_int(max_int(columns->x, columns->y), columns->z) + 1;
    if (columns->separator != ' ')
        return;
    while (fields_count_numbers(&top->fields, columns->least_width) > 0)
        columns->least_width++;
}

static bool lay_out(Top *top, Columns *columns, const Band *band, Notices *notices, Error *error) {
    if (!top->first_row)
        return fail(error, "has no points: no row of x, y and a height was found");
    *columns = (Columns){.first_line = top->first_line};
    if (!split_top(top, columns, error))
        return false;
    bool is_doubtful = false;
    if (top->names.count == 0 && !name_by_number(top, error))
        return false;
    if (!choose_axes(top, columns, &is_doubtful, error) ||
        !choose_height(top, columns, band, notices, error) || !describe(top, columns, error))
        return false;
    set_widths(top, columns);
    if (is_doubtful || columns->meanings[0].is_degrees != columns->meanings[1].is_degrees)
        notices_add(notices, "%s; if they are not, name the columns x, y and z in a header",
                    columns->description);
    return true;
}

bool columns_find(Columns *columns, Source *source, const Band *band, Error *error) {
    Top top = {0};
    bool ok = read_top(&top, &source->file, error) &&
              lay_out(&top, columns, band, &source->notices, error);
    top_free(&top);
    return ok;
}
