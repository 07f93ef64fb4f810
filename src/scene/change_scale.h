// Which colour a change in height takes.
#pragma once

// Zero is none.
typedef struct {
    double loss_m, gain_m; // that take the strongest colours; both positive
    // Well under this the scale is linear, and well over it logarithmic: it is the inverse
    // hyperbolic sine, so that a crater and the ash beside it both show. 0 for a linear scale.
    double knee_m;
} ChangeScale;

// For changes of these two sizes. None if nothing changed.
ChangeScale change_scale_fitted(double typical_m, double extreme_m);

// One fitted scale that serves the changes of two.
ChangeScale change_scale_joined(ChangeScale a, ChangeScale b);

// The linear scale of a loss and a gain, if they are given; else the fitted one; else 1 m each way.
ChangeScale change_scale_chosen(const double given_m[2], ChangeScale fitted);

// From 0, for the greatest loss or more, through 0.5 for none, to 1. shaders/scales.glsl is its
// twin.
double change_scale_along(ChangeScale scale, double change_m);
