// The ground that did not change, which shows the error of the surveys.
#pragma once

#include "measure/change.h"

// Zero is none found.
typedef struct {
    bool is_found; // else there is too little to tell, and the rest means nothing
    bool is_given; // by the user, and not inferred from the maps
    double area_m2;
    double loss_m3, gain_m3; // on it, and so noise
    Medians medians;
} Stable;

// Sets `marks` to 1 at each sample of a region that is stable ground if both maps have it, and to 0
// elsewhere. Any thread may call it.
bool stable_mark(const Stable *stable, Region region, uint8_t *marks, Error *error);
