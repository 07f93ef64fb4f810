// How much of the sky each sample sees, by line sweeps that keep the convex hull of the ground
// behind them: Timonen and Westerholm 2010. The skyline of a point is its tangent to that hull, so
// a sweep costs the same however far off the skyline is.
#pragma once

#include "base/log.h"
#include "terrain/grid.h"

// Adds to each sum the sines of the skyline's elevation toward an azimuth and away from it, where
// it is above the horizon. Voids are NaN and hide nothing, and their sums mean nothing. It uses all
// the cores, and gives the same with any number.
bool skyline_add(const float *heights, const Grid *grid, double azimuth_deg, float *sums,
                 Error *error);

// Fills `seen` with the mean of 1 less that sine, over an even number of azimuths. Voids take the
// light of the ground beside them, so that filtering leaves no rim.
bool skyline_sky_seen(const float *heights, const Grid *grid, int azimuths, float *seen,
                      Progress *progress, Error *error);
