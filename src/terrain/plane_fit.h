// The least-squares plane through one point that best fits some others. Beside a void it takes the
// place of the missing samples, so that a plane stays a plane.
#pragma once

#include "base/maths.h"

// The sums of the normal equations. Zero is no points, and a level plane.
typedef struct {
    double xx, xy, yy, xz, yz;
} PlaneFit;

// This and the next count from the point that the plane goes through.
static inline void plane_fit_add(PlaneFit *fit, double x, double y, double z) {
    fit->xx += x * x;
    fit->xy += x * y;
    fit->yy += y * y;
    fit->xz += x * z;
    fit->yz += y * z;
}

// If the points lie on a line, or nearly, the plane is level across it.
static inline double plane_fit_rise(const PlaneFit *fit, double x, double y) {
    double trace = fit->xx + fit->yy;
    double determinant = fit->xx * fit->yy - fit->xy * fit->xy;
    if (trace == 0)
        return 0;
    if (determinant < 1e-3 * trace * trace)
        return (fit->xz * x + fit->yz * y) / trace;
    double slope_x = (fit->xz * fit->yy - fit->yz * fit->xy) / determinant;
    double slope_y = (fit->yz * fit->xx - fit->xz * fit->xy) / determinant;
    return slope_x * x + slope_y * y;
}
