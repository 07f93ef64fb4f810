// Wildcards are expanded here, and only in the names of maps. The C library could do it, but to
// every word, so that a title with a question mark might turn into a file's name.
#include "platform/shell.h"

#include <stdlib.h>
#include <string.h>

#include "base/quote.h"
#include "base/text.h"
#include "platform/file.h"
#include "platform/windows/win32.h"

#include <shlwapi.h>

int shell_clean_arguments(int count, char **arguments) {
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (strcmp(arguments[i], STOP_PARSING) != 0)
            arguments[kept++] = arguments[i];
    return kept;
}

Path path_from_user(const char *path) {
    Path plain = win32_plain_path(win32_text(path).text);
    // "D:map.tif" is in the current folder of that drive.
    bool has_drive = text_is_letter(plain.text[0]) && plain.text[1] == ':';
    return has_drive && !path_is_absolute(plain.text) ? file_real_path(plain.text) : plain;
}

// Not FindFirstFile's own matching, which tries the short name too: SURVEY~1.TIF is *1.tif. As in a
// POSIX shell, a dot at the start must be spelt out.
static bool matches(const char *name, const char *pattern) {
    if (*name == '.' && *pattern != '.')
        return false;
    return PathMatchSpecExW(win32_text(name).text, win32_text(pattern).text, PMSF_NORMAL) == S_OK;
}

// Explorer's order, in which day2 comes before day10.
static int compare_names(const void *a, const void *b) {
    return StrCmpLogicalW(win32_text(*(char *const *)a).text, win32_text(*(char *const *)b).text);
}

// Expands the first part that has a wildcard after `start`, and then the rest for each match.
static bool expand(Paths *paths, const char *pattern, size_t start, Error *error) {
    const char *wildcard = strpbrk(pattern + start, "*?");
    if (!wildcard)
        return !file_exists(pattern) || paths_add(paths, pattern, error);
    const char *rest = wildcard + strcspn(wildcard, "/");
    Path head = path_of(pattern);
    head.text[rest - pattern] = '\0';

    Paths entries = {0};
    Error ignored; // what cannot be listed has no matches
    if (folder_list(path_without_name(head.text).text, &entries, &ignored) && entries.count > 0)
        qsort(entries.items, (size_t)entries.count, sizeof *entries.items, compare_names);
    bool ok = true;
    for (int i = 0; ok && i < entries.count; i++) {
        const char *entry = entries.items[i];
        if (matches(path_name(entry), path_name(head.text)))
            ok = expand(paths, path_with_ending(entry, rest).text, strlen(entry), error);
    }
    paths_free(&entries);
    return ok;
}

bool shell_add_matches(Paths *paths, const char *word, Error *error) {
    Path pattern = path_from_user(word);
    int count_before = paths->count;
    if (!expand(paths, pattern.text, 0, error))
        return false;
    return paths->count > count_before || paths_add(paths, pattern.text, error);
}

void shell_print_word(FILE *file, const char *text) {
    word_print_for_windows(file, text);
}
