// The commands and options, as users see them. The parser, the printer, the help, the man page and
// the completion all read these two tables.
#pragma once

#include "cli/options.h"
#include "cli/values.h"

typedef struct {
    const char *name; // NULL for the window
    const char *arguments, *summary;
} CommandText;

extern const CommandText command_texts[COMMAND_COUNT];

// Ends with a row that has no name.
extern const Option option_table[];

static inline bool option_applies(const Option *option, CommandId command) {
    return option->commands >> command & 1U;
}

// The row for the first `length` letters of a word, or NULL. Commands may each have a row of their
// own for one name; if this one has none, any will do.
const Option *option_find(const char *word, size_t length, CommandId command);

// Such as "terramorph render".
Phrase command_invocation(CommandId command);

// Such as "the window, render", from a bit for each CommandId.
Phrase command_list(unsigned commands);
