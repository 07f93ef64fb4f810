// File names, and lists of them. On every system their parts are parted by '/'; path_from_user in
// platform/shell.h makes it so.
#pragma once

#include <stddef.h>

#include "base/error.h"

enum { PATH_SIZE = 4400 }; // the system's longest path, and room for a prefix and an ending

// It owns its items. Zero is the empty list.
typedef struct {
    char **items;
    int count;
    size_t capacity;
} Paths;

bool paths_add(Paths *paths, const char *path, Error *error);
bool paths_add_all(Paths *paths, const Paths *more, Error *error);

// Adds a copy, and returns it. NULL if memory runs out.
const char *paths_keep(Paths *paths, const char *text, Error *error);

void paths_sort(Paths *paths);
void paths_free(Paths *paths);

// "dir/name.ext" gives "name.ext".
const char *path_name(const char *path);

// "dir/name.ext" gives ".ext"; a name with none gives the empty string at its end.
const char *path_extension(const char *path);

// Whether the extension, such as ".png", is the path's, in either case.
bool path_has_extension(const char *path, const char *extension);

// The same for any of a list that ends in NULL.
bool path_has_any_extension(const char *path, const char *const *extensions);

static inline bool path_is_tiff(const char *path) {
    return path_has_extension(path, ".tif") || path_has_extension(path, ".tiff");
}

static inline bool path_is_jpeg(const char *path) {
    return path_has_extension(path, ".jpg") || path_has_extension(path, ".jpeg");
}

// A path by value, for those that are made from others.
typedef struct {
    char text[PATH_SIZE];
} Path;

// The path with another extension, or with none if that is empty.
Path path_with_extension(const char *path, const char *extension);

// The path with more after its end, as in "name.tif.aux.xml".
Path path_with_ending(const char *path, const char *ending);

// "dir/name.ext" gives "dir/", and "name.ext" gives the empty string.
Path path_without_name(const char *path);

// "dir/name.ext" gives "dir/.", and "name.ext" gives ".".
Path path_folder(const char *path);

// Whether it starts with '/', or with a drive as in "C:/".
bool path_is_absolute(const char *path);

// With "./" before it, unless it is absolute.
Path path_anchored(const char *path);

// The way to a path from the folder of a file. Both are absolute, and have no links, "." or "..".
// If they are on different drives or shares there is none, and it is the path itself.
Path path_relative(const char *path, const char *file);

Path path_of(const char *text);
Path path_join(const char *folder, const char *name);
