// A path: key frames in a text file, each a line with a time and options. It is a stored format,
// which docs/films.md describes; whatever one release wrote, every later one must read.
#pragma once

#include "options/table.h"

// The word of a key that puts options back to their defaults. Their names follow it.
#define PATH_RESET "--reset"

#define LATEST_KEY_S 1e6

// Reads the file that the options name into their course, and leaves their view at its first key.
// What they hold already is what holds before that key. An option that cannot change during a film
// is taken for the whole of it, unless it was `given` or they hold another value than its default.
// Errors name the file and the line, and so do the notices, which go to the options.
bool path_file_read(Options *options, const OptionSet *given, Error *error);

// The same from its text, which may have no keys.
bool path_text_read(Options *options, const char *text, const OptionSet *given, Error *error);
