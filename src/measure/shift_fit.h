// Fits a shift at one level.
#pragma once

#include "measure/shift.h"
#include "measure/shift_sites.h"

// Refines a shift that is right to a sample or two of the level. In a direction that the ground
// does not fix, it stays as it was.
Shift sites_fit(Sites *sites, Xy start);
