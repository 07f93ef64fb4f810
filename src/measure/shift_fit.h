// Fits a shift at one level.
#pragma once

#include "measure/shift.h"
#include "measure/shift_levels.h"

// The places at which a level's two maps are compared.
typedef struct Sites Sites;

// It borrows the level.
Sites *sites_create(const Level *level, Error *error);

// Takes NULL.
void sites_free(Sites *sites);

// How alike the shapes of the ground are after a shift, in the grid's samples: a correlation, from
// -1 to 1, and 0 if there is too little ground.
double sites_match(Sites *sites, Xy shift);

// Refines a shift that is right to a sample or two of the level. In a direction that the ground
// does not fix, it stays as it was.
Shift sites_fit(Sites *sites, Xy start);
