// Infers from two maps alone where they agree, up to an offset, a tilt and a given shift.
#pragma once

#include "measure/tracts.h"

typedef enum {
    AGREEMENT_NONE, // for all that can be told, the whole of the ground changed
    AGREEMENT_DOUBTFUL,
    AGREEMENT_CLEAR
} Agreement;

// `agrees` starts as 1 for each tract that has candidates, and is cleared where the ground changed.
bool agreement_find(const Tracts *tracts, Xy shift, uint8_t *agrees, Agreement *agreement,
                    Error *error);

// The same for ground that is known to be stable: it clears only blunders, and only if they are
// few.
bool agreement_trim(const Tracts *tracts, uint8_t *agrees, Error *error);
