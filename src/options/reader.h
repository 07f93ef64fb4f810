// Takes options from a list of words. The command line, scenes and paths share it.
#pragma once

#include "options/table.h"

// Start with the words and the command.
typedef struct {
    const char *const *next, *const *end;
    CommandId command;
    bool is_past_options; // after "--" every word is a map
} Reader;

typedef struct {
    const Option *option; // NULL for a map. It may not be one of the command's
    const char *text;     // the map or the value; NULL for a switch
} Argument;

// Both members of the argument are NULL once the words have run out.
bool reader_take(Reader *reader, Argument *argument, Error *error);

// Parses an option's value into its field. The text must outlive the options.
bool argument_store(Argument argument, Options *options, Error *error);

// Whether its text names a file or a folder.
bool argument_is_path(Argument argument);

// Keeps its text for as long as the owner lasts, and makes a path lead from the current folder.
// `file` is what it was read from, or empty for the command line.
bool argument_keep(Argument *argument, const char *file, Options *owner, Error *error);
