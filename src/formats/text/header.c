#include "formats/text/header.h"

#include <string.h>

#include "base/text.h"

// Whether the next word belongs to a name, as a unit in brackets does.
static bool continues_name(const char *name, const char *next) {
    bool has_open_bracket = strpbrk(name, "([") && !strpbrk(name, ")]");
    return has_open_bracket || *next == '(' || *next == '[';
}

static bool add_names(Paths *names, const Fields *fields, char separator, Error *error) {
    for (int i = 0; i < fields->count;) {
        char name[128] = "";
        text_append(name, sizeof name, "%s", fields->items[i++]);
        while (separator == ' ' && i < fields->count && continues_name(name, fields->items[i]))
            text_append(name, sizeof name, " %s", fields->items[i++]);
        if (!paths_add(names, name, error))
            return false;
    }
    return true;
}

bool header_split(Paths *names, const char *row, char separator, Error *error) {
    paths_free(names);
    Fields fields = {0};
    bool ok = fields_split(&fields, row, separator, error);
    if (ok)
        ok = add_names(names, &fields, separator, error);
    fields_free(&fields);
    return ok;
}

// By the first separator that it holds. A name may have blanks in it, so they come last.
static char own_separator(const char *header) {
    for (const char *separator = ";\t,"; *separator; separator++)
        if (strchr(header, *separator))
            return *separator;
    return ' ';
}

static bool split_both(Paths *names, const char *header, Fields *fields, const char *row,
                       char separator, Error *error) {
    if (!header_split(names, header, separator, error))
        return false;
    return fields_split(fields, row, separator, error);
}

static bool have_same_columns(const Paths *names, const Fields *fields) {
    return fields->count <= names->count && names->count <= fields->width;
}

bool header_match(Paths *names, const char *header, Fields *fields, const char *row,
                  char *separator, Error *error) {
    for (const char *candidate = SEPARATORS; *candidate; candidate++) {
        *separator = *candidate;
        if (!split_both(names, header, fields, row, *separator, error))
            return false;
        if (have_same_columns(names, fields) && fields_count_numbers(fields, 0) >= 2)
            return true;
    }
    // A row that has the header's columns but no numbers is at fault, and its reader will say how.
    char own = own_separator(header);
    *separator = own;
    if (!split_both(names, header, fields, row, own, error))
        return false;
    if (have_same_columns(names, fields))
        return true;
    if (!fields_split_best(fields, row, separator, error))
        return false;
    // Tabs that only line up the row's columns do the same in the header.
    if (own == '\t' && *separator == ' ')
        return header_split(names, header, ' ', error);
    return true;
}

static bool has_roles_when_split(const char *row, char separator, Role first, Role second) {
    Paths names = {0};
    Error ignored; // with no memory, it is no header
    bool has_both = header_split(&names, row, separator, &ignored) &&
                    names_find(&names, first, NULL) >= 0 && names_find(&names, second, NULL) >= 0;
    paths_free(&names);
    return has_both;
}

bool header_has_roles(const char *row, Role first, Role second) {
    for (const char *separator = SEPARATORS; *separator; separator++)
        if (has_roles_when_split(row, *separator, first, second))
            return true;
    return false;
}
