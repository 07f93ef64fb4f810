// Closes small holes, such as the specks that lidar and photogrammetry leave.
#pragma once

#include "base/error.h"

enum { WIDEST_HOLE = 256 };

// Fills each hole of an array that spans no more than `widest` columns and rows. A hole is voids
// that are joined by their sides. The filling stays within the range of the ground round it, and a
// plane stays a plane, except in the array's corners. A result depends on no sample that is more
// than `widest` away.
bool holes_fill(float *values, int cols, int rows, int widest, Error *error);
