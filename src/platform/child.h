// Another program, fed through its standard input. One at a time.
#pragma once

#include <stdio.h>

#include "base/error.h"

// Zero is none.
typedef struct {
    const char *name;
    FILE *input;    // a write fails, rather than kills, if the program has ended
    FILE *messages; // what it says on stdout and stderr
} Child;

// Looks for arguments[0] on the PATH. No shell is involved. If there is no such program, the error
// is `if_missing`. Whether or not it succeeds, call child_abandon.
bool child_start(Child *child, const char *const *arguments, const char *if_missing, Error *error);

// Ends its input and waits. It has failed if it says anything at all, or exits with a status.
bool child_finish(Child *child, Error *error);

// Kills it if it still runs.
void child_abandon(Child *child);

// The same from any thread, for a process that is about to die. It blocks any further use.
void child_abandon_all(void);
