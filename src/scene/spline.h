// Monotone cubic interpolation (PCHIP), after Fritsch and Butland 1984. The curve passes through
// its knots with a continuous slope, and between two of them never leaves their range.
#pragma once

#include <stddef.h>

typedef struct {
    double time, value; // the value is NaN where there is no knot, as beyond an end
} Knot;

// The slope at a knot. It is 0 at an end, at a peak, and beside a level stretch.
double spline_slope(Knot before, Knot at, Knot after);

// The cubic between two knots, in Hermite's form.
typedef struct {
    Knot from, to;
    double from_slope, to_slope;
} Cubic;

// The one between the middle two of four knots in a row.
Cubic spline_cubic(const Knot knots[4]);

double cubic_value(Cubic cubic, double time);

// The last of some items that is not after a time, else the first. Each is a struct of `size` bytes
// that starts with its time, and the times rise.
int spline_find(const void *items, size_t size, int count, double time);
