// Gauss-Newton with Tukey's weights.
//
// The normal matrix multiplies the slopes of one map by those of the other, where it would usually
// square one. Their noise is independent, so it then holds only the ground that both maps show. On
// a plane, or along ridges, it is empty, which tells that nothing fixes the shift that way.
#include "measure/shift_fit.h"

#include <float.h>

enum { MOST_STEPS = 25 };

static const double TUKEY = 4.685;
static const double USUAL_SITES =
    20; // that each district counts as having too, to steady its scatter
static const double SETTLED = 1e-3; // samples of the level

// To fix a direction, the maps' slopes that way must correlate very well; or else somewhat, by so
// many standard errors, and in so many districts. They must also be more than a trace of those the
// other way.
static const double SURE_CORRELATION = 0.8, LEAST_CORRELATION = 0.1;
static const double LEAST_SCORE = 5, LEAST_DISTRICTS = 6;
static const double LEAST_ANISOTROPY = 2e-3;

static void remove_tilt(Sites *sites, int way) {
    int count = 0;
    for (const Site *site = sites->items; site < sites->items + sites->count; site++)
        if (site->way == way && !isnan(site->residual_m))
            sites->scratch[count++] = site->residual_m;
    float median_m = quantile_of(sites->scratch, count, 0.5);
    for (Site *site = sites->items; site < sites->items + sites->count; site++)
        if (site->way == way)
            site->residual_m -= median_m;
}

// Of the sites that tell the most, since level ground may match exactly at any shift.
static double scatter_of(const Sites *sites) {
    int count = 0;
    for (const Site *site = sites->items; site < sites->items + sites->count; site++)
        if (!isnan(site->residual_m) &&
            xy_dot(site->before, site->before) >= sites->median_steepness)
            sites->scratch[count++] = fabsf(site->residual_m);
    double scatter_m = NMAD_FACTOR * quantile_of(sites->scratch, count, 0.5);
    return fmax(scatter_m, fmax(sites->rounding_m, FLT_MIN));
}

// A site weighs less the farther off it is, and the noisier its district: ground that changed is
// rougher than the rest, even where a site of it happens to fit.
static void weigh_sites(Sites *sites) {
    double scatter_m = scatter_of(sites);
    double squares[DISTRICTS] = {0}, counts[DISTRICTS] = {0};
    for (const Site *site = sites->items; site < sites->items + sites->count; site++) {
        if (isnan(site->residual_m))
            continue;
        double off = fmin(fabsf(site->residual_m) / scatter_m, TUKEY);
        squares[site->district] += off * off;
        counts[site->district]++;
    }
    for (Site *site = sites->items; site < sites->items + sites->count; site++) {
        double share = site->residual_m / (TUKEY * scatter_m);
        double variance =
            (squares[site->district] + USUAL_SITES) / (counts[site->district] + USUAL_SITES);
        site->weight = fabs(share) < 1 ? (1 - share * share) * (1 - share * share) / variance : 0;
    }
}

// The normal equations, by district.
typedef struct {
    Symmetric before, after, both;
    Symmetric before_in[DISTRICTS], both_in[DISTRICTS];
    Xy pull_in[DISTRICTS];
    double weight;
} Equations;

// Slopes are taken about their means each way, since on a bowl a shift is the same as a tilt.
static void set_up(Equations *equations, Sites *sites) {
    remove_tilt(sites, 0);
    remove_tilt(sites, 1);
    weigh_sites(sites);
    Moments befores[2] = {0}, afters[2] = {0};
    for (const Site *site = sites->items; site < sites->items + sites->count; site++) {
        moments_add(&befores[site->way], site->before, 0, site->weight);
        moments_add(&afters[site->way], site->after, 0, site->weight);
    }
    *equations = (Equations){.weight = befores[0].weight + befores[1].weight};
    for (const Site *site = sites->items; site < sites->items + sites->count; site++) {
        double weight = site->weight;
        if (weight == 0)
            continue;
        Xy before = xy_sub(site->before, befores[site->way].centre);
        Xy after = xy_sub(site->after, afters[site->way].centre);
        symmetric_add(&equations->before, before, before, weight);
        symmetric_add(&equations->after, after, after, weight);
        symmetric_add(&equations->both, before, after, weight);
        symmetric_add(&equations->before_in[site->district], before, before, weight);
        symmetric_add(&equations->both_in[site->district], before, after, weight);
        equations->pull_in[site->district].x += weight * site->residual_m * before.x;
        equations->pull_in[site->district].y += weight * site->residual_m * before.y;
    }
}

static bool fixes(const Equations *equations, Xy axis, double rounding_m) {
    double both = symmetric_along(equations->both, axis);
    double least = fmax(LEAST_ANISOTROPY * (equations->both.xx + equations->both.yy),
                        equations->weight * 16 * rounding_m * rounding_m);
    if (!(both > least))
        return false;
    double correlation = both / sqrt(symmetric_along(equations->before, axis) *
                                     symmetric_along(equations->after, axis));
    if (correlation > SURE_CORRELATION)
        return true;
    double ratio = both / symmetric_along(equations->before, axis), squares = 0, misfit = 0;
    for (int i = 0; i < DISTRICTS; i++) {
        double part = symmetric_along(equations->both_in[i], axis);
        squares += part * part;
        misfit += pow(part - ratio * symmetric_along(equations->before_in[i], axis), 2);
    }
    return correlation > LEAST_CORRELATION && both > LEAST_SCORE * sqrt(misfit) &&
           both * both > LEAST_DISTRICTS * squares;
}

// Returns the step to take, and says in `shift` how well the ground fixes it. The error is the
// sandwich estimate, from how the districts pull against each other.
static Xy solve(Shift *shift, const Equations *equations, const Sites *sites) {
    // The weights fall with the residual, which makes the fit about this much softer than they say.
    const double stiffness = 0.8;
    double scale = sites->level->scale;
    Xy axes[2], move = {0};
    symmetric_axes(equations->both, axes);
    *shift = (Shift){.by = shift->by, .fixed_axis = axes[0]};
    for (int i = 0; i < 2 && fixes(equations, axes[i], sites->rounding_m); i++) {
        double both = symmetric_along(equations->both, axes[i]), pull = 0, squares = 0;
        for (int k = 0; k < DISTRICTS; k++) {
            pull += xy_dot(equations->pull_in[k], axes[i]);
            squares += pow(xy_dot(equations->pull_in[k], axes[i]), 2);
        }
        double step = clamp(pull / both, -1, 1);
        move.x += scale * step * axes[i].x;
        move.y += scale * step * axes[i].y;
        symmetric_add(&shift->covariance, axes[i], axes[i],
                      squares * pow(scale / (stiffness * both), 2));
        shift->fixed_ways++;
    }
    return move;
}

Shift sites_fit(Sites *sites, Xy start) {
    Shift shift = {.by = start};
    double length = INFINITY;
    Xy last = {0};
    double damping = 1;
    for (int step = 0; step < MOST_STEPS && length > SETTLED; step++) {
        if (sites_try(sites, shift.by) < LEAST_SITES)
            return (Shift){.by = start};
        Equations equations;
        set_up(&equations, sites);
        Xy move = solve(&shift, &equations, sites);
        if (xy_dot(move, last) < -xy_dot(last, last) / 2) // it overshot
            damping /= 2;
        last = move;
        shift.by = xy_add(shift.by, xy_scale(move, damping));
        length = damping * hypot(move.x, move.y) / sites->level->scale;
    }
    // One that is still on its way has found nothing to hold on to.
    return shift.fixed_ways > 0 && length < 0.1 ? shift : (Shift){.by = start};
}
