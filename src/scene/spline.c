#include "scene/spline.h"

static double secant(Knot from, Knot to) {
    return (to.value - from.value) / (to.time - from.time);
}

// A weighted harmonic mean, which is never more than three times either secant.
double spline_slope(Knot before, Knot at, Knot after) {
    double in = secant(before, at), out = secant(at, after);
    if (!(in * out > 0))
        return 0;
    double in_time = at.time - before.time, out_time = after.time - at.time;
    double in_weight = in_time + 2 * out_time, out_weight = 2 * in_time + out_time;
    return (in_weight + out_weight) / (in_weight / in + out_weight / out);
}

Cubic spline_cubic(const Knot knots[4]) {
    return (Cubic){.from = knots[1],
                   .to = knots[2],
                   .from_slope = spline_slope(knots[0], knots[1], knots[2]),
                   .to_slope = spline_slope(knots[1], knots[2], knots[3])};
}

// Written as a rise from the first knot, so that a level stretch is exact.
double cubic_value(Cubic cubic, double time) {
    double span = cubic.to.time - cubic.from.time;
    double done = (time - cubic.from.time) / span, left = 1 - done;
    double rise = (cubic.to.value - cubic.from.value) * done * done * (3 - 2 * done);
    double bend = span * done * left * (cubic.from_slope * left - cubic.to_slope * done);
    return cubic.from.value + rise + bend;
}

int spline_find(const void *items, size_t size, int count, double time) {
    int low = 0, high = count;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (*(const double *)((const char *)items + (size_t)middle * size) <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}
