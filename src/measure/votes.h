// Turns tracts into votes on the plane that stable ground lies on.
#pragma once

#include "measure/consensus.h"
#include "measure/tracts.h"

// Fills in a vote for each tract, less the change that a shift explains. Its d is NaN if the tract
// has no candidates, or is dead level and that is not heeded. `scratch` has room for every tract.
// Returns the least that their scatter can be, which is positive.
double votes_cast(Vote *votes, const Tracts *tracts, Xy shift, bool heeds_level_ground,
                  float *scratch);

// The most that a float errs by in one of its heights; never 0.
double rounding_m(const Terrain *terrain);
