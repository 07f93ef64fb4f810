// Adds a view to the end of a path file, as Y does in the window.
#pragma once

#include "options/table.h"

typedef struct {
    int number; // from 1
    double time_s;
    // An option that cannot change during a film, in which the view and the earlier keys differ.
    const Option *misfit; // NULL if there is none
} RecordedKey;

// Writes a path's text, which may be empty, and after it a key that shows what the options do.
// `path` is the file's name. It fails if the text is no path, and writes nothing.
bool path_text_extend(FILE *file, const char *text, const char *path, const Options *shown,
                      RecordedKey *key, Error *error);

// The same for a file in the current folder, which need not exist, and is left whole or unchanged.
// It is never one of the inputs. Errors name it.
bool path_file_extend(const char *path, const Options *shown, const Paths *inputs, RecordedKey *key,
                      Error *error);
