#include "formats/text/columns.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "formats/text/number.h"

// Titles and notes may stand above the header, for this many rows. Comments are not counted.
enum { MAX_TITLE_ROWS = 40 };

typedef enum {
    HEADER_NONE,
    HEADER_WORDS,   // the last row of words above the points
    HEADER_COMMENT, // a comment that names x and y
    HEADER_PLAIN,   // a row that names x and y
} HeaderKind;

// The top of a table.
typedef struct {
    HeaderKind kind;
    char *header;
    long header_line;
    char *units; // a row between the header and the points, or NULL
    char *first_row;
    long first_line;
    Fields fields;    // of that row
    Paths names;      // one for each column
    bool is_doubtful; // which columns are x and y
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

// A surer kind of header is not displaced.
static bool keep_header(Top *top, HeaderKind kind, const char *text, long line, Error *error) {
    if (kind < top->kind)
        return true;
    top->kind = kind;
    top->header_line = line;
    return keep(&top->header, text, error) && keep(&top->units, NULL, error);
}

static bool keep_first_row(Top *top, const Rows *rows, Error *error) {
    if (top->first_row)
        return true;
    top->first_line = rows->line;
    return keep(&top->first_row, rows->text, error);
}

// A comment may be a header too, as in "# x y z" or "# columns: lat, lon, depth".
static bool take_comment(Top *top, const Rows *rows, Error *error) {
    const char *colon = strchr(rows->text, ':'), *text = colon ? colon + 1 : rows->text;
    if (top->first_row || !header_has_roles(text, ROLE_X, ROLE_Y))
        return true;
    return keep_header(top, HEADER_COMMENT, text, rows->line, error);
}

static bool take_row(Top *top, const Rows *rows, bool *is_done, Error *error) {
    char separator;
    if (!fields_split_best(&top->fields, rows->text, &separator, error))
        return false;
    int numbers = fields_count_numbers(&top->fields, 0);
    bool is_under_header = top->kind == HEADER_PLAIN;

    // A header may hold numbers, as "x,y,2019,2020" does, and a point's note may hold "north east".
    bool is_surely_point =
        numbers >= 2 && (is_under_header || number_is_valid(top->fields.items[0]));
    if (!is_surely_point && header_has_roles(rows->text, ROLE_X, ROLE_Y))
        return keep(&top->first_row, NULL, error) &&
               keep_header(top, HEADER_PLAIN, rows->text, rows->line, error);

    if (is_under_header && !top->units && !strpbrk(rows->text, "0123456789"))
        return keep(&top->units, rows->text, error);

    // Two numbers are a point with a gap for its height, unless a header turns up below them.
    *is_done = is_under_header || numbers >= 3;
    if (*is_done || numbers == 2)
        return keep_first_row(top, rows, error);
    return top->first_row || keep_header(top, HEADER_WORDS, rows->text, rows->line, error);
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
    // Prose holds numbers too, so without a plain header the row must start with them.
    bool matches = top.first_row && top.kind == HEADER_PLAIN;
    if (top.first_row && !matches &&
        fields_split_best(&top.fields, top.first_row, &separator, &ignored))
        matches = top.fields.width >= 3 && number_is_valid(top.fields.items[0]) &&
                  number_is_valid(top.fields.items[1]);
    top_free(&top);
    return matches;
}

// Gives names to the columns that have none.
static bool name_by_number(Top *top, Error *error) {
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
static bool name_row_names(Top *top, Error *error) {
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
static bool is_title(const Top *top, char separator) {
    if (top->kind != HEADER_WORDS && names_find(&top->names, ROLE_HEIGHT, NULL) >= 0)
        return top->kind == HEADER_COMMENT && top->names.count != top->fields.width;
    if (top->kind == HEADER_PLAIN && separator != ' ')
        return false;
    return top->kind == HEADER_COMMENT || top->names.count < top->fields.count ||
           top->names.count > top->fields.width;
}

// Between commas, more values than names may be numbers that their decimal commas split. Between
// blanks, with fewer, there is no telling which is missing.
static bool check_header(Top *top, char separator, Error *error) {
    bool has_more = fields_count_numbers(&top->fields, top->names.count) > 0;
    bool may_be_split = has_more && separator == ',' && !strchr(top->first_row, '.');
    if (may_be_split || (separator == ' ' && top->names.count > top->fields.width))
        return fail(error,
                    "line %ld names %d columns, but line %ld has %d values; check its separators "
                    "and its decimal marks",
                    top->header_line, top->names.count, top->first_line, top->fields.count);
    top->is_doubtful |= has_more;
    return true;
}

// Splits the first row, and names its columns.
static bool split_top(Top *top, char *separator, Error *error) {
    if (top->kind != HEADER_NONE) {
        if (!header_match(&top->names, top->header, &top->fields, top->first_row, separator,
                          error) ||
            !name_row_names(top, error))
            return false;
        if (!is_title(top, *separator))
            return check_header(top, *separator, error) && name_by_number(top, error);
        top->is_doubtful = top->kind != HEADER_WORDS;
        top->kind = HEADER_NONE;
        paths_free(&top->names);
    }
    return fields_split_best(&top->fields, top->first_row, separator, error) &&
           name_by_number(top, error);
}

static Meaning meaning_of(const Top *top, int column) {
    return name_meaning(top->names.items[column]);
}

// By name; else the first two columns that are neither an index nor named as heights.
static bool choose_axes(Top *top, Columns *columns, Error *error) {
    columns->x = names_find(&top->names, ROLE_X, &top->is_doubtful);
    columns->y = names_find(&top->names, ROLE_Y, &top->is_doubtful);
    int height = names_find(&top->names, ROLE_HEIGHT, NULL);
    // Such a header could still be a title of three words.
    top->is_doubtful |= columns->y < columns->x && height < 0 && columns->separator == ' ';
    for (int i = 0; i < top->names.count && (columns->x < 0 || columns->y < 0); i++) {
        if (meaning_of(top, i).role == ROLE_INDEX || i == height || i == columns->x ||
            i == columns->y)
            continue;
        *(columns->x < 0 ? &columns->x : &columns->y) = i;
        top->is_doubtful |= top->kind != HEADER_NONE;
    }
    return (columns->x >= 0 && columns->y >= 0) ||
           fail(error, "line %ld: has no columns for x and y", top->first_line);
}

static bool may_be_height(const Top *top, const Columns *columns, int column) {
    if (column == columns->x || column == columns->y)
        return false;
    Meaning meaning = meaning_of(top, column);
    // With no header or no rival, the third is the height, whatever it is called or holds.
    bool is_plain_third = column == 2 && (top->kind == HEADER_NONE || top->names.count == 3);
    if (meaning.role == ROLE_HEIGHT || is_plain_third)
        return true;
    if (meaning.role == ROLE_INDEX || meaning.certainty >= NAME_LIKELY)
        return false;
    const char *value = column < top->fields.count ? top->fields.items[column] : "";
    return number_is_valid(value) || number_is_missing(value);
}

static bool has_one_sure_height(const Paths *bands) {
    bool has_rival = false;
    int best = names_find(bands, ROLE_HEIGHT, &has_rival);
    return best >= 0 && !has_rival && name_meaning(bands->items[best]).certainty >= NAME_LIKELY;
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
    if (ok && band_is_given(band))
        ok = band_find(band, &bands, "column of heights", &chosen, error);
    else if (ok && bands.count > 1 && !has_one_sure_height(&bands))
        band_notice(&bands, chosen, "band", notices);
    paths_free(&bands);
    for (int i = 0; i < top->names.count; i++)
        if (may_be_height(top, columns, i) && chosen-- == 0)
            columns->z = i;
    return ok;
}

// A name is a weaker witness than a file's header, so a unit taken from it is said.
static void notice_unit(const char *name, Meaning meaning, Notices *notices) {
    if (meaning.unit_m > 0 && meaning.unit_m != 1)
        notices_advise(notices, advice(REMEDY_COLUMN_UNIT),
                       "by the name '%s', heights count %.7g m each", name, meaning.unit_m);
    if (meaning.unit_m == 0 && strpbrk(name, "(["))
        notices_advise(notices, advice(REMEDY_UNKNOWN_COLUMN_UNIT),
                       "'%s' names no unit that is understood", name);
}

// Units stand in the names, or in a row of their own.
static bool describe(const Top *top, Columns *columns, Notices *notices, Error *error) {
    Paths units = {0};
    if (top->units && !header_split(&units, top->units, columns->separator, error)) {
        paths_free(&units);
        return false;
    }
    char names[3][48] = {"", "", ""};
    for (int column = 0; column < top->names.count; column++) {
        int axis = column == columns->x ? 0 : (column == columns->y ? 1 : 2);
        if (axis == 2 && column != columns->z)
            continue;
        char name[256] = "";
        text_append(name, sizeof name, "%s", top->names.items[column]);
        text_append(names[axis], sizeof names[axis], "%s", name);
        if (column < units.count && *units.items[column])
            text_append(name, sizeof name, " %s", units.items[column]);
        columns->meanings[axis] = name_meaning(name);
        if (axis == 2)
            notice_unit(name, columns->meanings[axis], notices);
    }
    paths_free(&units);
    snprintf(columns->description, sizeof columns->description,
             "x is '%s', y is '%s' and the height is '%s'", names[0], names[1], names[2]);
    return true;
}

// Between blanks an empty field leaves no trace, and the next would take its place.
static void set_widths(const Top *top, Columns *columns) {
    columns->width = max_int(top->names.count, top->kind == HEADER_NONE ? top->fields.width : 0);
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
    if (!split_top(top, &columns->separator, error) || !choose_axes(top, columns, error) ||
        !choose_height(top, columns, band, notices, error) ||
        !describe(top, columns, notices, error))
        return false;
    set_widths(top, columns);
    if (top->is_doubtful || columns->meanings[0].is_degrees != columns->meanings[1].is_degrees)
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
