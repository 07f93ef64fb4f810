// Choosing one of a file's bands, variables, layers or columns.
#pragma once

#include "base/log.h"
#include "base/paths.h"

// What the user asked for. Zero leaves it to the reader. Both are set for one band of a variable.
typedef struct {
    char name[64];
    int number; // from 1
} Band;

static inline bool band_is_given(const Band *band) {
    return *band->name || band->number > 0;
}

// Finds the band among a file's, whose names may be empty. `noun` is what the format calls them.
bool band_find(const Band *band, const Paths *names, const char *noun, int *index, Error *error);

// The first of those whose name is the likeliest to mean heights; with no such name, the first.
int band_likeliest(const Paths *names);

// Says which was read, of several.
void band_notice(const Paths *names, int index, const char *noun, Notices *notices);
