#include "io/text/header.h"

#include <string.h>

#include "base/text.h"

static bool add_names(Paths *names, const Fields *fields, char separator, Error *error) {
    for (int i = 0; i < fields->count;) {
        char name[128] = "";
        text_append(name, sizeof name, "%s", fields->items[i++]);
        while (separator == ' ' && i < fields->count) {
            bool is_open = strpbrk(name, "([") && !strpbrk(name, ")]");
            if (!is_open && *fields->items[i] != '(' && *fields->items[i] != '[')
                break;
            text_append(name, sizeof name, " %s", fields->items[i++]);
        }
        if (!paths_add(names, name, error))
            return false;
    }
    return true;
}

bool header_split(Paths *names, const char *row, char separator, Error *error) {
    paths_free(names);
    Fields fields = {0};
    bool ok =
        fields_split(&fields, row, separator, error) && add_names(names, &fields, separator, error);
    fields_free(&fields);
    return ok;
}

int header_find(const Paths *names, Role role, bool *is_doubtful) {
    int best = -1, best_certainty = 0;
    bool has_rival = false;
    for (int i = 0; i < names->count; i++) {
        Meaning meaning = name_meaning(names->items[i]);
        if (meaning.role != role || meaning.certainty < best_certainty)
            continue;
        has_rival = meaning.certainty == best_certainty;
        if (!has_rival)
            best = i;
        best_certainty = meaning.certainty;
    }
    if (is_doubtful && has_rival)
        *is_doubtful = true;
    return best;
}

// By the first separator that it holds. A name may have blanks in it, so they come last.
static char own_separator(const char *header) {
    const char *separator = ";\t,";
    while (*separator && !strchr(header, *separator))
        separator++;
    return (char)(*separator ? *separator : ' ');
}

bool header_match(Paths *names, const char *header, Fields *fields, const char *row,
                  char *separator, Error *error) {
    // The header's own separator is tried last, and then needs no numbers: the row is at fault.
    char own = own_separator(header), candidates[] = SEPARATORS "?";
    candidates[strlen(SEPARATORS)] = own;
    for (const char *candidate = candidates; *candidate; candidate++) {
        if (!header_split(names, header, *candidate, error) ||
            !fields_split(fields, row, *candidate, error))
            return false;
        *separator = *candidate;
        if (fields->count <= names->count && names->count <= fields->width &&
            (fields_count_numbers(fields, 0) >= 2 || !candidate[1]))
            return true;
    }
    if (!fields_split_best(fields, row, separator, error))
        return false;
    return header_split(names, header, (char)(own == '\t' && *separator == ' ' ? ' ' : own), error);
}

bool header_has_roles(const char *row, Role first, Role second) {
    Paths names = {0};
    Error ignored; // with no memory, it is no header
    bool has_both = false;
    for (const char *separator = SEPARATORS; *separator && !has_both; separator++)
        has_both = header_split(&names, row, *separator, &ignored) &&
                   header_find(&names, first, NULL) >= 0 && header_find(&names, second, NULL) >= 0;
    paths_free(&names);
    return has_both;
}
