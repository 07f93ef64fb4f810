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

bool paths_add_all(Paths *paths, const Paths *more, Error *error) {
    for (int i = 0; i < more->count; i++)
        if (!paths_add(paths, more->items[i], error))
            return false;
    return true;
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

char *path_with_extension(const char *path, const char *extension) {
    int stem = (int)(path_extension(path) - path);
    size_t size = (size_t)stem + strlen(extension) + 1;
    char *changed = malloc(size);
    if (changed)
        snprintf(changed, size, "%.*s%s", stem, path, extension);
    return changed;
}
