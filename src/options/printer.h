// Turns options back into words. P's line and scene files share it.
#pragma once

#include "options/reader.h"

typedef void ArgumentSink(void *context, Argument argument);

// Hands over each option of the command that differs from its default, and those that are always
// printed, in the order of the table. Maps are left out.
void options_list(const Options *options, ArgumentSink *take, void *context);

// The text of an option's value; of a switch, its name if it is set. It is not for lists of paths.
ValueText option_text(const Option *option, const Options *options);

bool option_is_default(const Option *option, const Options *options);

// Whether both have one value for it. It takes lists of paths too.
bool option_same(const Option *option, const Options *a, const Options *b);

// The name, and after a space any value, quoted.
void argument_print(FILE *file, Argument argument);
