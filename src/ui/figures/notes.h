// The small print under a figure.
#pragma once

#include "terrain/terrain.h"

// Sentences for letter_notes. Start with `Notes notes = {0}`.
typedef struct {
    char text[2 * MESSAGE_SIZE];
    size_t kept; // the bytes up to the end of the caveats, which no page leaves out
} Notes;

// Adds a sentence, given without its full stop.
void notes_add(Notes *notes, const char *format, ...) PRINTF_LIKE(2);

// That the terrain's scale is assumed, its grid reduced, or small changes left out, if so.
void notes_add_caveats(Notes *notes, const Terrain *terrain, double threshold_m);
