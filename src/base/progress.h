// A line on the terminal for work that takes long. Silent if stderr is not a terminal.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

typedef struct {
    const char *label; // NULL: silent
    double start_s;
    atomic_llong done_ppb;  // parts per billion
    atomic_int ticks_shown; // tenths of a second from the start to the last line
} Progress;

void progress_begin(Progress *progress, const char *label);

// Adds a share of the whole, and after half a second shows the total and the time left. Any thread
// may call it, and `progress` may be NULL.
void progress_add(Progress *progress, double share);

// Wipes the line.
void progress_end(Progress *progress);
