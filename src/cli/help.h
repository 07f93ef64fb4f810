// --help, written from the tables of options and keys.
#pragma once

#include "options/options.h"

void help_print(FILE *file, CommandId command);

// The window's keys and what they do.
void help_print_keys(FILE *file);
