// Words on their way from and to the user's shell. Those of Windows leave to a program much of what
// a POSIX shell does for it.
#pragma once

#include <stdio.h>

#include "base/paths.h"

// Takes out of main's arguments any that were only meant for the shell. Returns how many are left.
int shell_clean_arguments(int count, char **arguments);

// A path as the user or the desktop spells it, in the form of base/paths.h.
Path path_from_user(const char *path);

// Adds such a path; or if it has wildcards that the shell did not expand, all that they match, in
// the file manager's order. With no match it is added as it is.
bool shell_add_matches(Paths *paths, const char *word, Error *error);

// Quoted, so that it can be pasted into a terminal.
void shell_print_word(FILE *file, const char *text);
