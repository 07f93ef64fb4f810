#include "base/paths.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

bool paths_add(Paths *paths, const char *path, Error *error) {
    if (!reserve(&paths->items, &paths->capacity, (size_t)paths->count + 1, sizeof(char *), error))
        return false;
    paths->items[paths->count] = text_copy(path);
    if (!paths->items[paths->count])
        return fail_memory(error);
    paths->count++;
    return true;
}

const char *paths_keep(Paths *paths, const char *text, Error *error) {
    if (!paths_add(paths, text, error))
        return NULL;
    return paths->items[paths->count - 1];
}

bool paths_add_all(Paths *paths, const Paths *more, Error *error) {
    for (int i = 0; i < more->count; i++)
        if (!paths_add(paths, more->items[i], error))
            return false;
    return true;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void paths_sort(Paths *paths) {
    if (paths->count > 0)
        qsort(paths->items, (size_t)paths->count, sizeof *paths->items, compare_paths);
}

void paths_free(Paths *paths) {
    for (int i = 0; i < paths->count; i++)
        free(paths->items[i]);
    free(paths->items);
    *paths = (Paths){0};
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

bool path_has_extension(const char *path, const char *extension) {
    return text_same(path_extension(path), extension);
}

bool path_has_any_extension(const char *path, const char *const *extensions) {
    return text_find(path_extension(path), extensions) >= 0;
}

Path path_with_extension(const char *path, const char *extension) {
    Path changed;
    int stem_length = (int)(path_extension(path) - path);
    snprintf(changed.text, sizeof changed.text, "%.*s%s", stem_length, path, extension);
    return changed;
}

Path path_with_ending(const char *path, const char *ending) {
    Path longer;
    snprintf(longer.text, sizeof longer.text, "%s%s", path, ending);
    return longer;
}

Path path_without_name(const char *path) {
    Path folder;
    snprintf(folder.text, sizeof folder.text, "%.*s", (int)(path_name(path) - path), path);
    return folder;
}

Path path_folder(const char *path) {
    Path folder = path_without_name(path);
    text_append(folder.text, sizeof folder.text, ".");
    return folder;
}

Path path_of(const char *text) {
    return path_with_ending(text, "");
}

Path path_join(const char *folder, const char *name) {
    Path joined;
    bool needs_slash = *path_name(folder) != '\0';
    snprintf(joined.text, sizeof joined.text, "%s%s%s", folder, needs_slash ? "/" : "", name);
    return joined;
}

// The length of "/", "C:/" or "//server/share/" at its start, or 0.
static size_t root_length(const char *path) {
    if (text_is_letter(*path) && text_starts_with(path + 1, ":/"))
        return strlen("C:/");
    if (!text_starts_with(path, "//"))
        return *path == '/';
    const char *share = strchr(path + 2, '/');
    const char *end = share ? strchr(share + 1, '/') : NULL;
    return end ? (size_t)(end + 1 - path) : strlen(path);
}

bool path_is_absolute(const char *path) {
    return root_length(path) > 0;
}

Path path_anchored(const char *path) {
    return path_is_absolute(path) ? path_of(path) : path_join(".", path);
}

Path path_relative(const char *path, const char *file) {
    size_t shared = 0;
    for (size_t i = 0; path[i] && path[i] == file[i]; i++)
        if (path[i] == '/')
            shared = i + 1;
    if (shared < root_length(path) || shared < root_length(file))
        return path_of(path);
    Path way = {""};
    for (const char *slash = strchr(file + shared, '/'); slash; slash = strchr(slash + 1, '/'))
        text_append(way.text, sizeof way.text, "../");
    return path_with_ending(way.text, path + shared);
}
