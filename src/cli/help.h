// --help, written from the table of options.
#pragma once

#include <stdio.h>

#include "cli/options.h"

enum { HELP_TEXT_SIZE = 160 };

void help_print(FILE *file, CommandId command);

// Such as ", from 1 to 64" or ": a, b or c"; empty if the option takes any text.
void help_allowed_values(const Option *option, char text[HELP_TEXT_SIZE]);
