// Whether ground on which two maps seem to agree looks like noise, or like yet more change.
#pragma once

#include "measure/agreement.h"
#include "measure/consensus.h"

// The tracts that lie on the plane, and how they were found. The arrays have an item for each
// tract.
typedef struct {
    const Tracts *tracts;
    const uint8_t *agrees;
    const Vote *votes;
    Consensus consensus;
    double least_scatter_m;
    double share;      // of the candidates, that agree
    bool is_overruled; // the calmest ground outvoted the rest
} Inliers;

Agreement verdict_on(const Inliers *inliers);
