// Columns are chosen by their names, and failing that by their order: x, y, height.
#include "formats/text/columns.h"

#include <string.h>

#include "base/text.h"
#include "formats/text/number.h"
#include "formats/text/table_top.h"

// Prose holds numbers too, so without a plain header the first row must start with them.
static bool has_points(TableTop *top) {
    if (!top->first_row)
        return false;
    if (top->kind == HEADER_PLAIN)
        return true;
    Fields *fields = &top->fields;
    Error ignored;
    if (!fields_split_best(fields, top->first_row, &top->separator, &ignored))
        return false;
    return fields->width >= 3 && number_is_valid(fields->items[0]) &&
           number_is_valid(fields->items[1]);
}

bool columns_match(Bytes start) {
    File file = file_from_memory(start);
    TableTop top = {0};
    Error ignored; // the start of a file may end anywhere
    table_top_read(&top, &file, &ignored);
    bool matches = has_points(&top);
    table_top_free(&top);
    return matches;
}

static Meaning meaning_of(const TableTop *top, int column) {
    return name_meaning(top->names.items[column]);
}

// By name; else the first two columns that are neither an index nor named as heights.
static bool choose_axes(TableTop *top, Columns *columns, Error *error) {
    int x = names_find(&top->names, ROLE_X, &top->is_doubtful);
    int y = names_find(&top->names, ROLE_Y, &top->is_doubtful);
    int height = names_find(&top->names, ROLE_HEIGHT, NULL);
    // Such a header could still be a title of three words.
    if (y < x && height < 0 && top->separator == ' ')
        top->is_doubtful = true;
    for (int i = 0; i < top->names.count && (x < 0 || y < 0); i++) {
        if (i == x || i == y || i == height || meaning_of(top, i).role == ROLE_INDEX)
            continue;
        if (x < 0)
            x = i;
        else
            y = i;
        if (top->kind != HEADER_NONE)
            top->is_doubtful = true;
    }
    if (x < 0 || y < 0)
        return fail(error, "line %ld: has no columns for x and y", top->first_line);
    columns->x.index = x;
    columns->y.index = y;
    return true;
}

static bool may_be_height(const TableTop *top, const Columns *columns, int column) {
    if (column == columns->x.index || column == columns->y.index)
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

// The columns that may be heights are the table's bands.
static bool list_bands(const TableTop *top, const Columns *columns, Paths *bands, Error *error) {
    for (int i = 0; i < top->names.count; i++)
        if (may_be_height(top, columns, i) && !paths_add(bands, top->names.items[i], error))
            return false;
    if (bands->count == 0)
        return fail(error, "line %ld: has x and y, but no column of heights", top->first_line);
    return true;
}

static bool has_one_sure_height(const Paths *bands) {
    bool has_rival = false;
    int best = names_find(bands, ROLE_HEIGHT, &has_rival);
    if (best < 0 || has_rival)
        return false;
    return name_meaning(bands->items[best]).certainty >= NAME_LIKELY;
}

static bool choose_band(const Paths *bands, const Band *wanted, int *chosen, Notices *notices,
                        Error *error) {
    if (band_is_given(wanted))
        return band_find(wanted, bands, "column of heights", chosen, error);
    *chosen = band_likeliest(bands);
    if (bands->count > 1 && !has_one_sure_height(bands))
        band_notice(bands, *chosen, "band", notices);
    return true;
}

static int column_of_band(const TableTop *top, const Columns *columns, int band) {
    int column = -1;
    for (int seen = 0; seen <= band;) {
        column++;
        if (may_be_height(top, columns, column))
            seen++;
    }
    return column;
}

static bool choose_height(const TableTop *top, Columns *columns, const Band *wanted,
                          Notices *notices, Error *error) {
    Paths bands = {0};
    int chosen;
    bool ok = list_bands(top, columns, &bands, error);
    if (ok)
        ok = choose_band(&bands, wanted, &chosen, notices, error);
    paths_free(&bands);
    if (ok)
        columns->z.index = column_of_band(top, columns, chosen);
    return ok;
}

typedef struct {
    char text[256];
} Label;

// A column's name, followed by its entry in the row of units, if it has one.
static Label label_of(const TableTop *top, const Paths *units, int column) {
    Label label = {""};
    text_append(label.text, sizeof label.text, "%s", top->names.items[column]);
    if (top->units && column < units->count && *units->items[column])
        text_append(label.text, sizeof label.text, " %s", units->items[column]);
    return label;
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
static bool find_meanings(const TableTop *top, Columns *columns, Notices *notices, Error *error) {
    Paths units = {0};
    if (top->units && !header_split(&units, top->units, top->separator, error)) {
        paths_free(&units);
        return false;
    }
    Label height = label_of(top, &units, columns->z.index);
    columns->x.meaning = name_meaning(label_of(top, &units, columns->x.index).text);
    columns->y.meaning = name_meaning(label_of(top, &units, columns->y.index).text);
    columns->z.meaning = name_meaning(height.text);
    notice_unit(height.text, columns->z.meaning, notices);
    paths_free(&units);
    return true;
}

static void set_widths(const TableTop *top, Columns *columns) {
    columns->width = top->names.count;
    if (top->kind == HEADER_NONE)
        columns->width = max_int(columns->width, top->fields.width);
    columns->least_width = columns_last_used(columns) + 1;
    if (top->separator != ' ')
        return;
    // Between blanks an empty field leaves no trace, and the next would take its place.
    while (fields_count_numbers(&top->fields, columns->least_width) > 0)
        columns->least_width++;
}

static void describe(const TableTop *top, Columns *columns, Notices *notices) {
    char *const *names = top->names.items;
    snprintf(columns->description, sizeof columns->description,
             "x is '%.47s', y is '%.47s' and the height is '%.47s'", names[columns->x.index],
             names[columns->y.index], names[columns->z.index]);
    bool mixes_units = columns->x.meaning.is_degrees != columns->y.meaning.is_degrees;
    if (top->is_doubtful || mixes_units)
        notices_add(notices, "%s; if they are not, name the columns x, y and z in a header",
                    columns->description);
}

static bool choose_columns(TableTop *top, Columns *columns, const Band *band, Notices *notices,
                           Error *error) {
    if (!table_top_split(top, error))
        return false;
    *columns = (Columns){.first_line = top->first_line, .separator = top->separator};
    if (!choose_axes(top, columns, error))
        return false;
    if (!choose_height(top, columns, band, notices, error))
        return false;
    if (!find_meanings(top, columns, notices, error))
        return false;
    set_widths(top, columns);
    describe(top, columns, notices);
    return true;
}

bool columns_find(Columns *columns, Source *source, const Band *band, Error *error) {
    TableTop top = {0};
    bool ok = table_top_read(&top, &source->file, error);
    if (ok)
        ok = choose_columns(&top, columns, band, &source->notices, error);
    table_top_free(&top);
    return ok;
}
