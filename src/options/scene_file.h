// A scene: maps and options in a text file, as the words of a command line. It is a stored format,
// which docs/window.md describes; whatever one release wrote, every later one must read.
#pragma once

#include "options/table.h"

// Reads the file that the options name into them. It leaves the fields of the options that were
// `given`, and the maps if there are any already. Errors name the file and the line.
bool scene_file_read(Options *options, const OptionSet *given, Error *error);

// The same from its text.
bool scene_text_read(Options *options, const char *text, const OptionSet *given, Error *error);

// Whether a file is a scene, and not a map in text.
bool scene_file_matches(const char *path);

// Writes the maps, the options and the extras, for a file at the path that the options name. Write
// errors are left in the stream.
void scene_file_write(FILE *file, const Options *options);
