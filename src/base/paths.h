// A list of paths that it owns.
#pragma once

#include <stddef.h>

#include "base/error.h"

// Zero is the empty list.
typedef struct {
    char **items;
    int count;
    size_t capacity;
} Paths;

bool paths_add(Paths *paths, const char *path, Error *error);
bool paths_add_all(Paths *paths, const Paths *more, Error *error);
void paths_free(Paths *paths);
