// What long work tells its caller while it runs, and how the caller stops it. Nothing here prints.
#pragma once

#include <stdatomic.h>

#include "base/error.h"

// A guess or a caveat that does not stop the work.
typedef struct {
    char text[MESSAGE_SIZE]; // "FILE: what was assumed"
    Advice advice;
} Notice;

// Zero is the empty list. Not thread-safe.
typedef struct {
    Notice *items;
    int count;
    size_t capacity;
    int lost; // for want of memory
} Notices;

void notices_add(Notices *notices, const char *format, ...) PRINTF_LIKE(2);
void notices_advise(Notices *notices, Advice given, const char *format, ...) PRINTF_LIKE(3);

// Copies notices, with "NAME: " before each.
void notices_add_all(Notices *notices, const char *name, const Notices *more);

void notices_free(Notices *notices);

// How far one stage of the work has come. Zero is ready. Any thread may use it.
typedef struct Progress {
    const char *_Atomic stage; // such as "Reading"; NULL between stages
    atomic_llong done_ppb;     // parts per billion
    atomic_bool is_cancelled;  // set it to make the work fail with ERROR_CANCELLED
    // Called after every change, on the thread that made it. May be NULL.
    void (*on_change)(struct Progress *progress);
} Progress;

// These three take NULL, for work that nobody follows. `stage` must be a constant.
void progress_begin(Progress *progress, const char *stage);
void progress_end(Progress *progress);

// Adds a share of the stage, and fails if the work is cancelled. Call it several times a second.
bool progress_advance(Progress *progress, double share, Error *error);

// From 0 to 1.
double progress_share(const Progress *progress);

// Zero is ready.
typedef struct {
    Notices notices;
    Progress progress;
} Log;
