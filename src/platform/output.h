// Files that appear whole or not at all.
//
// Each is written as a hidden draft beside its place, and renamed when all of the set are complete.
#pragma once

#include <stdio.h>

#include "base/paths.h"

typedef struct Draft Draft;

// Start with `Outputs outputs = {.inputs = &paths}`, and always end with outputs_discard.
typedef struct {
    const Paths *inputs; // never overwritten; may be NULL
    Draft *newest;
} Outputs;

// Starts a file, and closes the one started before. Write errors need no checking: they surface
// at the next call. The stream belongs to the set.
FILE *outputs_open(Outputs *outputs, const char *path, Error *error);

// Whether a file or folder is one of the inputs, by whatever name.
bool outputs_is_input(const Outputs *outputs, const char *path);

// Where the newest draft lies, for a writer that takes a name instead of a stream.
const char *outputs_draft_path(const Outputs *outputs);

// The bytes of all the drafts, but for any that the newest has yet to flush.
double outputs_size(const Outputs *outputs);

// Takes back the newest file. Any old one of its name is removed when the rest are committed.
void outputs_withdraw(Outputs *outputs);

// Has a file that the outputs make stale removed, if there is one, when they are committed.
bool outputs_outdate(Outputs *outputs, const char *path, Error *error);

// Puts every file in its place.
bool outputs_commit(Outputs *outputs, Error *error);

// Removes whatever was not committed.
void outputs_discard(Outputs *outputs);

// Removes the drafts of all sets and blocks any further use, for a process that is about to die.
void outputs_abandon_all(void);
