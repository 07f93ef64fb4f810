// File names, and lists of them.
#pragma once

#include <stddef.h>

#include "base/error.h"

// It owns its items. Zero is the empty list.
typedef struct {
    char **items;
    int count;
    size_t capacity;
} Paths;

bool paths_add(Paths *paths, const char *path, Error *error);
bool paths_add_all(Paths *paths, const Paths *more, Error *error);
void paths_free(Paths *paths);

// "dir/name.ext" gives "name.ext".
const char *path_name(const char *path);

// "dir/name.ext" gives ".ext"; a name with none gives the empty string at its end.
const char *path_extension(const char *path);

// Whether the extension, such as ".png", is the path's, in either case.
bool path_has_extension(const char *path, const char *extension);

static inline bool path_is_tiff(const char *path) {
    return path_has_extension(path, ".tif") || path_has_extension(path, ".tiff");
}

static inline bool path_is_jpeg(const char *path) {
    return path_has_extension(path, ".jpg") || path_has_extension(path, ".jpeg");
}

// The path with another extension, for free(), or NULL when memory is out.
char *path_with_extension(const char *path, const char *extension);
