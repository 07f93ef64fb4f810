// What goes to stderr: errors, notices and progress.
#pragma once

#include "base/log.h"

// Writes "terramorph: TEXT" as one line, whatever control characters a file name held.
void report(const char *text);

// Reports each notice and empties the list.
void notices_report(Notices *notices);

// The log of a command. If stderr is a terminal, it shows the progress of any stage that takes
// long.
Log *terminal_log(void);
