// A smooth surface through the samples, for enlarging. It has no creases, and reproduces any
// quadratic away from voids; beside a cliff it overshoots by 7% of the drop, or 16% at a corner.
#pragma once

#include "terrain/grid.h"

// The height at a point, given in columns and rows of the grid, from the heights of a region that
// reaches two samples beyond it on every side. NaN unless it lies in or on a cell with no void
// corner.
double cubic_among(const double *heights_m, Region region, Xy point);
