// The volumes of a pair in one line, which claims no more than is known.
#pragma once

#include "measure/comparison.h"

typedef struct {
    char text[160];
} Totals;

// The net volume and its interval. With `has_room`, the loss and gain too, and how much of each is
// noise.
Totals totals_text(const Comparison *comparison, bool has_room);
