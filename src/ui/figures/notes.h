// The small print under a figure.
#pragma once

#include "terrain/terrain.h"

// Sentences for letter_notes. Start with `Notes notes = {""}`.
typedef struct {
    char text[2 * MESSAGE_SIZE];
} Notes;

// Adds a sentence, given without its full stop.
void notes_add(Notes *notes, const char *format, ...) PRINTF_LIKE(2);

// That the terrain's scale is assumed, its grid reduced, or small changes left out, if so.
void notes_add_caveats(Notes *notes, const Terrain *terrain, double threshold_m);
