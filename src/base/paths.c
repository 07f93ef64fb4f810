#include "base/paths.h"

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
