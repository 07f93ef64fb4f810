#include "scene/change_scale.h"

#include "base/maths.h"

// With more than this from the knee to the end, each tenfold step would have too little colour.
static const double WIDEST = 1000;

static ChangeScale symmetric(double range_m, double knee_m) {
    return (ChangeScale){
        .loss_m = range_m, .gain_m = range_m, .knee_m = clamp(knee_m, range_m / WIDEST, range_m)};
}

// Between two surveys the typical change is their noise, which should stay pale.
ChangeScale change_scale_fitted(double typical_m, double extreme_m) {
    if (extreme_m <= 0)
        return (ChangeScale){0};
    return symmetric(round_figure(extreme_m), 2 * typical_m);
}

ChangeScale change_scale_joined(ChangeScale a, ChangeScale b) {
    if (a.gain_m == 0)
        return b;
    if (b.gain_m == 0)
        return a;
    return symmetric(fmax(a.gain_m, b.gain_m), fmin(a.knee_m, b.knee_m));
}

ChangeScale change_scale_chosen(const double given_m[2], ChangeScale fitted) {
    if (given_m[0] > 0)
        return (ChangeScale){.loss_m = given_m[0], .gain_m = given_m[1]};
    return fitted.gain_m > 0 ? fitted : (ChangeScale){.loss_m = 1, .gain_m = 1};
}

double change_scale_along(ChangeScale scale, double change_m) {
    double end_m = change_m < 0 ? scale.loss_m : scale.gain_m;
    double share = change_m / end_m;
    if (scale.knee_m > 0)
        share = asinh(change_m / scale.knee_m) / asinh(end_m / scale.knee_m);
    return clamp(0.5 + 0.5 * share, 0, 1);
}
