// The commands and options, as users see them. The parser, the printer, the help, the man page, the
// completion, scene files and the window's panel all read these two tables.
#pragma once

#include "options/options.h"
#include "options/values.h"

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

// The same for the command of these options, which must have their output if they are to get one.
static inline bool option_concerns(const Option *option, const Options *options) {
    bool lacks_page = options->command == COMMAND_EXPORT && !export_is_page(options->output);
    return option_applies(option, options->command) && !(option->needs_page && lacks_page);
}

// Whether it says how the maps are read.
static inline bool option_is_of_loading(const Option *option) {
    size_t start = offsetof(Options, load);
    return option->offset >= start && option->offset < start + sizeof(LoadOptions);
}

static inline const void *option_field(const Option *option, const Options *options) {
    return (const char *)options + option->offset;
}

static inline void option_copy(const Option *option, Options *to, const Options *from) {
    memcpy((char *)to + option->offset, option_field(option, from), option->size);
}

// Whether the keys of a path may differ in it.
static inline bool option_varies(const Option *option) {
    return option->in_path != PATH_FIXED && option->in_path != PATH_UNRECORDED;
}

enum { MAX_OPTIONS = 128 };

// Zero is empty.
typedef struct {
    bool has_row[MAX_OPTIONS];
} OptionSet;

// Those that share its field, as --no-shadows does with --shadows, come with it.
void option_set_add(OptionSet *set, const Option *option);

static inline bool option_set_has(const OptionSet *set, const Option *option) {
    return set->has_row[option - option_table];
}

// The row for the first `length` letters of a word, or NULL. Commands may each have a row of their
// own for one name; if this one has none, any will do.
const Option *option_find(const char *word, size_t length, CommandId command);

// The window's row of that very name, which must be in the table.
const Option *option_named(const char *name);

// The option that such a word is most likely a slip for, or NULL if none is near.
const Option *option_nearest(const char *word, size_t length, CommandId command);

// Such as "terramorph render".
Phrase command_invocation(CommandId command);

// Such as "the window, render", from a bit for each CommandId.
Phrase command_list(unsigned commands);
