// Gauss-Newton with Tukey's weights, on the later map sampled by a cubic spline.
//
// A site is two points four samples apart, and its residual is the difference of the changes there.
// An offset cancels in that, and nearly so does smooth real change; a tilt leaves a constant, which
// is taken out.
//
// The normal matrix multiplies the slopes of one map by those of the other, where it would usually
// square one. Their noise is independent, so it then holds only the ground that both maps show. On
// a plane, or along ridges, it is empty, which tells that nothing fixes the shift that way.
#include "measure/shift_fit.h"

#include <float.h>

#include "base/memory.h"
#include "terrain/extent.h"

enum { SPAN = 4, MOST_SITES = 40000, LEAST_SITES = 40, MOST_STEPS = 25 };

// The sites of one district may be correlated; those of two are taken not to be.
enum { DISTRICTS_ACROSS = 14, DISTRICTS = DISTRICTS_ACROSS * DISTRICTS_ACROSS };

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

typedef struct {
    const Window *window;
    int col, row;
    int way; // to its second point: 0 for east, 1 for south
    int district;
    float rise_m; // of the earlier map, from the first point to the second
    Xy before;    // how much more its slope is at the second, in metres a sample

    // At the shift that was last tried. The residual is NaN if the later map has a void there.
    Xy after;
    float residual_m;
    double weight;
} Site;

struct Sites {
    const Level *level;
    Site *items;
    int count;
    float *scratch;
    double rounding_m; // of the heights
    double telling;    // the median square of `before`; the sites past it tell the most
};

// Choosing sites

static Xy slope_at(const float *at, int cols) {
    return (Xy){(at[1] - at[-1]) / 2.0, (at[cols] - at[-cols]) / 2.0};
}

// False if a void is in the way, or the ground is the same at both points.
static bool make_site(Site *site, const Window *window, int col, int row) {
    int way = (col + row) % 2;
    if (col + 1 + (way ? 0 : SPAN) >= window->cols || row + 1 + (way ? SPAN : 0) >= window->rows)
        return false;
    const float *first = window->before + index_of(col, row, window->cols);
    const float *second = first + (way ? index_of(0, SPAN, window->cols) : SPAN);
    Xy from = slope_at(first, window->cols), to = slope_at(second, window->cols);
    *site = (Site){.window = window,
                   .col = col,
                   .row = row,
                   .way = way,
                   .rise_m = *second - *first,
                   .before = {to.x - from.x, to.y - from.y}};
    return isfinite(site->rise_m) && isfinite(site->before.x + site->before.y) &&
           (site->before.x != 0 || site->before.y != 0);
}

// Keeps this share of the possible sites, evenly, and returns how many those are.
static int choose_sites(Sites *sites, double share) {
    const Level *level = sites->level;
    int possible = 0;
    uint32_t threshold = (uint32_t)(share * UINT32_MAX);
    for (const Window *window = level->windows; window < level->windows + level->count; window++)
        for (int row = 1; row < window->rows; row++)
            for (int col = 1; col < window->cols; col++) {
                Site site;
                if (!make_site(&site, window, col, row))
                    continue;
                uint32_t draw = (uint32_t)++possible * 0x9E3779B9U; // 2^32 over the golden ratio
                if (share > 0 && draw <= threshold && sites->count < MOST_SITES)
                    sites->items[sites->count++] = site;
            }
    return possible;
}

static Xy place_of(const Site *site) {
    return (Xy){site->window->corner.x + site->col, site->window->corner.y + site->row};
}

static void describe_sites(Sites *sites) {
    Extent bounds = NOWHERE;
    for (int i = 0; i < sites->count; i++) {
        const Site *site = &sites->items[i];
        extent_add(&bounds, place_of(site).x, place_of(site).y);
        float height_m = site->window->before[index_of(site->col, site->row, site->window->cols)];
        sites->rounding_m = fmax(sites->rounding_m, FLT_EPSILON * fabsf(height_m));
        sites->scratch[i] = (float)xy_dot(site->before, site->before);
    }
    sites->telling = quantile_of(sites->scratch, sites->count, 0.5) * (1 - FLT_EPSILON);
    for (Site *site = sites->items; site < sites->items + sites->count; site++) {
        double across = (place_of(site).x - bounds.low.x) / (bounds.high.x - bounds.low.x + 1);
        double down = (place_of(site).y - bounds.low.y) / (bounds.high.y - bounds.low.y + 1);
        site->district =
            (int)(down * DISTRICTS_ACROSS) * DISTRICTS_ACROSS + (int)(across * DISTRICTS_ACROSS);
    }
}

Sites *sites_create(const Level *level, Error *error) {
    Sites *sites = allocate(1, sizeof *sites, error);
    if (!sites)
        return NULL;
    *sites = (Sites){.level = level,
                     .items = allocate(MOST_SITES, sizeof(Site), error),
                     .scratch = allocate(MOST_SITES, sizeof(float), error)};
    if (!sites->items || !sites->scratch) {
        sites_free(sites);
        return NULL;
    }
    choose_sites(sites, fmin((double)MOST_SITES / choose_sites(sites, 0), 1));
    describe_sites(sites);
    return sites;
}

void sites_free(Sites *sites) {
    if (!sites)
        return;
    free(sites->items);
    free(sites->scratch);
    free(sites);
}

// Sampling the later map

// The Catmull-Rom weights of four samples, from `first`, for a value and for its derivative.
typedef struct {
    int first;
    double value[4], slope[4];
} Taps;

static Taps taps_at(double at) {
    double t = at - floor(at);
    return (Taps){.first = (int)floor(at) - 1,
                  .value = {t * (-0.5 + t * (1 - t / 2)), 1 + t * t * (-2.5 + 1.5 * t),
                            t * (0.5 + t * (2 - 1.5 * t)), t * t * (t - 1) / 2},
                  .slope = {-0.5 + t * (2 - 1.5 * t), t * (-5 + 4.5 * t), 0.5 + t * (4 - 4.5 * t),
                            t * (1.5 * t - 1)}};
}

static void sample_site(Site *site, const Taps *across, const Taps *down) {
    const Window *window = site->window;
    int col = site->col + across->first, row = site->row + down->first;
    site->residual_m = NAN;
    if (col < 0 || row < 0 || col + 4 + (site->way ? 0 : SPAN) > window->cols ||
        row + 4 + (site->way ? SPAN : 0) > window->rows)
        return;
    size_t second = site->way ? index_of(0, SPAN, window->cols) : SPAN;
    double rise_m = 0;
    site->after = (Xy){0};
    for (int y = 0; y < 4; y++) {
        const float *line = window->after + index_of(col, row + y, window->cols);
        double value = 0, slope = 0;
        for (size_t x = 0; x < 4; x++) {
            double rise = line[x + second] - line[x];
            value += across->value[x] * rise;
            slope += across->slope[x] * rise;
        }
        rise_m += down->value[y] * value;
        site->after.x += down->value[y] * slope;
        site->after.y += down->slope[y] * value;
    }
    if (fabs(rise_m) < FLT_MAX / 4)
        site->residual_m = (float)(rise_m - site->rise_m);
}

// Returns how many sites have a residual.
static int try_shift(Sites *sites, Xy shift) {
    const Level *level = sites->level;
    Taps across = taps_at((level->shifted.x - shift.x) / level->scale);
    Taps down = taps_at((level->shifted.y - shift.y) / level->scale);
    int count = 0;
    for (Site *site = sites->items; site < sites->items + sites->count; site++) {
        sample_site(site, &across, &down);
        count += !isnan(site->residual_m);
    }
    return count;
}

double sites_match(Sites *sites, Xy shift) {
    if (try_shift(sites, shift) < max_int(LEAST_SITES, sites->count / 8))
        return 0;
    double both = 0, before = 0, after = 0;
    for (const Site *site = sites->items; site < sites->items + sites->count; site++) {
        if (isnan(site->residual_m))
            continue;
        both += xy_dot(site->before, site->after);
        before += xy_dot(site->before, site->before);
        after += xy_dot(site->after, site->after);
    }
    return before * after > 0 ? both / sqrt(before * after) : 0;
}

// One step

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
        if (!isnan(site->residual_m) && xy_dot(site->before, site->before) >= sites->telling)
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
        Xy mean = befores[site->way].centre;
        Xy before = {site->before.x - mean.x, site->before.y - mean.y};
        mean = afters[site->way].centre;
        Xy after = {site->after.x - mean.x, site->after.y - mean.y};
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
        if (try_shift(sites, shift.by) < LEAST_SITES)
            return (Shift){.by = start};
        Equations equations;
        set_up(&equations, sites);
        Xy move = solve(&shift, &equations, sites);
        if (xy_dot(move, last) < -xy_dot(last, last) / 2) // it overshot
            damping /= 2;
        last = move;
        shift.by = (Xy){shift.by.x + damping * move.x, shift.by.y + damping * move.y};
        length = damping * hypot(move.x, move.y) / sites->level->scale;
    }
    // One that is still on its way has found nothing to hold on to.
    return shift.fixed_ways > 0 && length < 0.1 ? shift : (Shift){.by = start};
}
