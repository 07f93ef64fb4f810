// The small statistics and least squares that the measurements share.
#pragma once

#include "terrain/move.h"

// A normal distribution's standard deviation, in median absolute deviations.
static const double NMAD_FACTOR = 1.4826;

// The value that this share of them lie below. It reorders them. 0 if there are none.
float quantile_of(float *values, int count, double share);

// How many standard errors make half a 95% interval: Student's t, for 3 degrees of freedom or more.
double student_95(double freedom);

// A symmetric 2 x 2 matrix.
typedef struct {
    double xx, xy, yy;
} Symmetric;

static inline void symmetric_add(Symmetric *sum, Xy a, Xy b, double weight) {
    sum->xx += weight * a.x * b.x;
    sum->xy += weight * (a.x * b.y + a.y * b.x) / 2;
    sum->yy += weight * a.y * b.y;
}

// The quadratic form: for a covariance and a unit vector, the variance that way.
static inline double symmetric_along(Symmetric matrix, Xy v) {
    return matrix.xx * v.x * v.x + 2 * matrix.xy * v.x * v.y + matrix.yy * v.y * v.y;
}

// Its unit eigenvectors, that of the greater eigenvalue first.
void symmetric_axes(Symmetric matrix, Xy axes[2]);

// The x for which matrix * x = v, with no part along an axis where the matrix has next to nothing.
Xy symmetric_solve(Symmetric matrix, Xy v);

// The weighted means and co-moments of points with heights. Zero is no points.
typedef struct {
    double weight;
    Xy centre;
    double mean_m;
    Symmetric spread; // the weighted sums of products about the centre
    Xy with_height;
} Moments;

void moments_add(Moments *moments, Xy at, double height_m, double weight);

// The least-squares plane. If the points lie on a line, it is level across that.
Plane moments_plane(const Moments *moments);

enum { MAX_UNKNOWNS = 24 };

// The normal equations of a linear least-squares problem. Start with only `count` set.
typedef struct {
    int count;
    double matrix[MAX_UNKNOWNS][MAX_UNKNOWNS];
    double right[MAX_UNKNOWNS];
} NormalEquations;

void normal_add(NormalEquations *normal, const double *terms, double value, double weight);

// The best solution that has no negative unknown.
void normal_solve_nonnegative(const NormalEquations *normal, double *solution);

// The variance of the sum of factors[i] * solution[i], if the weights were inverse variances.
// Unknowns at 0 count as known.
double normal_variance_of(const NormalEquations *normal, const double *solution,
                          const double *factors);
