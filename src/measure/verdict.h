// Whether ground on which two maps seem to agree looks like noise, or like yet more change.
#pragma once

#include "measure/agreement.h"
#include "measure/consensus.h"

// What was found. The arrays have an item for each tract.
typedef struct {
    const Tracts *tracts;
    const uint8_t *agrees;
    const Vote *votes;
    Consensus consensus;
    double least_scatter_m;
    double share;      // of the candidates, that agree
    bool is_overruled; // the calmest ground outvoted the rest
} Finding;

Agreement verdict_on(const Finding *finding);
