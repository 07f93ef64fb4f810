// A file in an archive goes by the path that GDAL gives it, with a prefix for each archive that it
// is in, as in /vsigzip//vsizip/./tiles.zip/a.asc.gz. Any other path is the system's.
#include "formats/store.h"

#include <string.h>

#include "base/text.h"
#include "formats/archive.h"

enum { MAX_TEXT_SIZE = 1 << 20, MAX_NESTING = 3 };

// What is left of a path without its first archive's prefix.
static const char *skip_prefix(const char *path) {
    if (text_starts_with(path, GZIP_PREFIX))
        return path + strlen(GZIP_PREFIX);
    if (!text_starts_with(path, ZIP_PREFIX))
        return path;
    path += strlen(ZIP_PREFIX);
    return *path == '{' ? path + 1 : path;
}

bool store_is_packed(const char *path) {
    return skip_prefix(path) != path;
}

bool store_open(File *file, const char *path, Error *error) {
    *file = (File){0};
    if (store_is_packed(path))
        return archive_open(file, path, error);
    return file_open(file, path, error);
}

char *store_read_text(const char *path, Error *error) {
    File file;
    char *text = NULL;
    if (store_open(&file, path, error)) {
        if (file.size <= MAX_TEXT_SIZE)
            text = (char *)file_read_all(&file, error);
        else
            error_set(error, ERROR_FAILED, "is too large for a sidecar");
    }
    file_close(&file);
    return text;
}

bool store_exists(const char *path) {
    if (store_is_packed(path))
        return archive_entry_kind(path) != ENTRY_NONE;
    return file_exists(path);
}

bool store_is_folder(const char *path) {
    if (store_is_packed(path))
        return archive_entry_kind(path) == ENTRY_FOLDER;
    return file_is_folder(path);
}

bool store_list(const char *folder, Paths *entries, Error *error) {
    bool ok = store_is_packed(folder) ? archive_list(folder, entries, error)
                                      : folder_list(folder, entries, error);
    if (ok)
        paths_sort(entries);
    return ok;
}

bool store_find_sibling(const char *path, const char *extension, Path *found) {
    Path sibling = path_with_extension(path, extension);
    if (!store_exists(sibling.text)) {
        size_t stem_length = (size_t)(path_extension(path) - path);
        for (char *letter = sibling.text + stem_length; *letter; letter++)
            *letter = text_upper(*letter);
    }
    if (found)
        *found = sibling;
    return store_exists(sibling.text);
}

static int nesting_of(const char *path) {
    int depth = 0;
    for (; store_is_packed(path); path = skip_prefix(path))
        depth++;
    return depth;
}

bool store_look_inside(const char *path, Bytes start, Path *inside) {
    if (start.size < 4 || nesting_of(path) >= MAX_NESTING)
        return false;
    Path anchored = path_anchored(path);
    if (memcmp(start.data, "\x1F\x8B\x08", 3) == 0) {
        *inside = path_with_ending(GZIP_PREFIX, anchored.text);
        return true;
    }
    if (memcmp(start.data, "PK\3\4", 4) != 0)
        return false;
    // Braces tell GDAL where the archive's name ends, when its extension does not.
    bool is_plain = path_has_extension(path, ".zip") && !store_is_packed(path);
    *inside = path_of(ZIP_PREFIX);
    text_append(inside->text, sizeof inside->text, is_plain ? "%s/" : "{%s}/", anchored.text);
    return true;
}

Path store_resolve(const char *path) {
    if (file_exists(path))
        return path_of(path);
    Path packed = path_with_ending(ZIP_PREFIX, path_anchored(path).text);
    if (path_has_extension(store_outermost(packed.text).text, ".zip") && store_exists(packed.text))
        return packed;
    return path_of(path);
}

Path store_plain_name(const char *path) {
    if (!text_starts_with(path, GZIP_PREFIX))
        return path_of(path);
    path = skip_prefix(path);
    return path_has_extension(path, ".gz") ? path_with_extension(path, "") : path_of(path);
}

// The archive is the longest start of the path that exists.
Path store_outermost(const char *path) {
    if (!store_is_packed(path))
        return path_of(path);
    while (store_is_packed(path))
        path = skip_prefix(path);
    Path outer = path_of(path);
    for (size_t end = strlen(outer.text); end > 0 && !file_exists(outer.text); end--)
        if (strchr("/}", outer.text[end - 1]))
            outer.text[end - 1] = '\0';
    return outer;
}
