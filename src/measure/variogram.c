// A variogram of single samples cannot see a faint error of long range under a strong one of short
// range, yet the faint one is what a large volume suffers from. So each distance is measured
// between the means of blocks of about that size, in which the shorter ranges have averaged out.
// The components are fitted to all of those at once, by non-negative least squares.
#include "measure/variogram.h"

#include "base/memory.h"

enum { MAX_LAGS = 48, MODELLED_PAIRS = 400, REWEIGHTINGS = 4 };

// Among more squares than this, a plane changes too little from one to the next to matter.
enum { DETRENDED_SQUARES = 150 };

// No lag counts as known better than to 10%, since the model is not that exact.
static const double MOST_FREEDOM = 200;

// A lag with fewer degrees of freedom than this takes its growth mostly from the one before.
static const double GROWTH_FREEDOM = 100;

// The steepness of 3 degrees. Stable ground that is flatter says nothing about slopes.
static const double LEAST_STEEPNESS = 0.0027;

// Pairs at one distance.
typedef struct {
    Moments squares; // half the squares of their differences, as heights over their steepness in x
    double squared_weights;
    double expected[MAX_UNKNOWNS]; // what a sill of 1 adds to the mean of those, for each component
    double modelled_weight;        // of the pairs that went into that
    double freedom, growth;
} Lag;

// What taking a plane out of a few blobs does to them, for a sill of 1 of each component.
typedef struct {
    bool is_made;
    Xy with_blob[MAX_UNKNOWNS][DETRENDED_SQUARES]; // the covariance of the plane's rise with each
    Symmetric of_rise[MAX_UNKNOWNS];
} Detrending;

typedef struct {
    Detrending detrending; // of the blobs in hand
    Variogram *variogram;
    Lag lags[MAX_LAGS];
    int count;
} Fitting;

static void model_pair(const Variogram *variogram, Lag *lag, const Blob *a, const Blob *b,
                       double weight) {
    for (int i = 0; i < variogram->count; i++) {
        double range = variogram->ranges[i];
        double own = (blob_covariance(a, a, range) + blob_covariance(b, b, range)) / 2;
        lag->expected[i] += weight * (own - blob_covariance(a, b, range));
    }
    lag->modelled_weight += weight;
}

static void find_detrending(Detrending *detrending, const Variogram *variogram,
                            const Blobs *blobs) {
    int squares = blobs->cols * blobs->rows;
    *detrending = (Detrending){.is_made = true};
    Moments all = {0};
    for (int i = 0; i < squares; i++)
        if (blobs->items[i].samples > 0)
            moments_add(&all, blob_centre(&blobs->items[i]), 0, blobs->items[i].samples);
    Xy levers[DETRENDED_SQUARES] = {0}; // what each blob's mean adds to the rise
    for (int i = 0; i < squares; i++) {
        const Blob *blob = &blobs->items[i];
        Xy moment = xy_sub(blob->place, xy_scale(all.centre, blob->samples));
        levers[i] = symmetric_solve(all.spread, moment);
    }
    for (int component = 0; component < variogram->count; component++)
        for (int i = 0; i < squares; i++) {
            Xy *sum = &detrending->with_blob[component][i];
            for (int k = 0; k < squares && blobs->items[i].samples > 0; k++) {
                if (blobs->items[k].samples == 0)
                    continue;
                double covariance = blob_covariance(&blobs->items[i], &blobs->items[k],
                                                    variogram->ranges[component]);
                *sum = xy_add(*sum, xy_scale(levers[k], covariance));
            }
            symmetric_add(&detrending->of_rise[component], levers[i], *sum, 1);
        }
}

static void level_pair(const Fitting *fitting, Lag *lag, int a, int b, Xy apart, double weight) {
    const Detrending *detrending = &fitting->detrending;
    for (int i = 0; i < fitting->variogram->count && detrending->is_made; i++) {
        const Xy *with_blob = detrending->with_blob[i];
        double shared = xy_dot(apart, with_blob[b]) - xy_dot(apart, with_blob[a]);
        lag->expected[i] += weight * (symmetric_along(detrending->of_rise[i], apart) / 2 - shared);
    }
}

static void observe(const Variogram *variogram, Lag *lag, double steepness, double half_square,
                    double weight) {
    Xy at = {.x = clamp(steepness, 0, variogram->most_steepness)};
    moments_add(&lag->squares, at, half_square, weight);
    lag->squared_weights += weight * weight;
}

// `pairs` is how many they count for. Each blob is in several, so they are far from independent.
static void keep(Fitting *fitting, Lag lag, double pairs) {
    if (lag.modelled_weight == 0 || fitting->count == MAX_LAGS)
        return;
    for (int i = 0; i < fitting->variogram->count; i++)
        lag.expected[i] = fmax(lag.expected[i] / lag.modelled_weight, 0);
    lag.freedom = pairs / 3;
    if (lag.squares.mean_m > 0) {
        double growth = moments_plane(&lag.squares).per_col_m / lag.squares.mean_m;
        double before = fitting->count > 0 ? fitting->lags[fitting->count - 1].growth : 0;
        lag.growth = lerp(before, fmax(growth, 0), lag.freedom / (lag.freedom + GROWTH_FREEDOM));
    }
    fitting->lags[fitting->count++] = lag;
}

static void add_fine_lag(Fitting *fitting, const Tracts *tracts, const Stable *stable, int index) {
    Lag lag = {0};
    for (int i = 0; i < tracts->count; i++) {
        const Tract *tract = &tracts->items[i];
        double pairs = tract->of[TRACT_PAIRS + index];
        if (stable->has_tract[i] && pairs > 0)
            observe(fitting->variogram, &lag, tract_mean(tract, TRACT_SHARED_STEEPNESS),
                    tract->of[TRACT_SQUARES + index] / pairs / 2, pairs);
    }
    if (lag.squares.weight == 0)
        return;
    double distance = 1 << index;
    model_pair(fitting->variogram, &lag, &(Blob){.samples = 1},
               &(Blob){.samples = 1, .place.x = distance}, 1);
    fitting->variogram->reach = distance;
    keep(fitting, lag, lag.squares.weight / distance);
}

// Between blobs that are so many squares apart, along rows and down columns.
static void add_block_lag(Fitting *fitting, const Blobs *blobs, int step) {
    Variogram *variogram = fitting->variogram;
    int stride = blobs_filled(blobs) * 2 / MODELLED_PAIRS | 1;
    Lag lag = {0};
    int pairs = 0;
    double distances = 0;
    for (int i = 0; i < 2 * blobs->cols * blobs->rows; i++) {
        int col = i / 2 % blobs->cols + (i % 2 ? 0 : step);
        int row = i / 2 / blobs->cols + (i % 2 ? step : 0);
        if (col >= blobs->cols || row >= blobs->rows)
            continue;
        const Blob *a = &blobs->items[i / 2], *b = &blobs->items[index_of(col, row, blobs->cols)];
        if (a->samples == 0 || b->samples == 0)
            continue;
        double weight = a->samples * b->samples / (a->samples + b->samples);
        double apart_m = a->d_m / a->samples - b->d_m / b->samples;
        observe(variogram, &lag, (a->steepness / a->samples + b->steepness / b->samples) / 2,
                apart_m * apart_m / 2, weight);
        if (pairs++ % stride != 0)
            continue;
        model_pair(variogram, &lag, a, b, weight);
        Xy apart = xy_sub(blob_centre(b), blob_centre(a));
        level_pair(fitting, &lag, i / 2, row * blobs->cols + col, apart, weight);
        distances += weight * hypot(apart.x, apart.y);
    }
    if (pairs == 0)
        return;
    variogram->reach = fmax(variogram->reach, distances / lag.modelled_weight);
    keep(fitting, lag, lag.squares.weight * lag.squares.weight / lag.squared_weights);
}

static double modelled(const Variogram *variogram, const Lag *lag) {
    double sum_m2 = 0;
    for (int i = 0; i < variogram->count; i++)
        sum_m2 += variogram->sills_m2[i] * lag->expected[i];
    return sum_m2;
}

// The error of a lag is in proportion to its true value, for which the last fit stands.
static void fit_sills(Fitting *fitting) {
    Variogram *variogram = fitting->variogram;
    double largest_m2 = 0;
    for (int i = 0; i < fitting->count; i++)
        largest_m2 = fmax(largest_m2, fitting->lags[i].squares.mean_m);
    for (int round = 0; round < REWEIGHTINGS && largest_m2 > 0; round++) {
        variogram->fit = (NormalEquations){.count = variogram->count};
        for (const Lag *lag = fitting->lags; lag < fitting->lags + fitting->count; lag++) {
            double seen_m2 = lag->squares.mean_m;
            double true_m2 =
                fmax(round == 0 ? seen_m2 : modelled(variogram, lag), 1e-9 * largest_m2);
            double freedom = fmin(lag->freedom, MOST_FREEDOM);
            normal_add(&variogram->fit, lag->expected, seen_m2, freedom / (2 * true_m2 * true_m2));
        }
        normal_solve_nonnegative(&variogram->fit, variogram->sills_m2);
    }
}

// Each component takes the growth of the lags that it makes up most of.
static void share_out_growth(const Fitting *fitting) {
    Variogram *variogram = fitting->variogram;
    if (variogram->most_steepness < LEAST_STEEPNESS)
        return;
    for (int i = 0; i < variogram->count; i++) {
        double sum = 0, weights = 0;
        for (const Lag *lag = fitting->lags; lag < fitting->lags + fitting->count; lag++) {
            double part_m2 = variogram->sills_m2[i] * lag->expected[i];
            double weight = part_m2 > 0 ? pow(part_m2 / modelled(variogram, lag), 2) : 0;
            sum += weight * lag->growth;
            weights += weight;
        }
        variogram->growths[i] = weights > 0 ? sum / weights : 0;
    }
}

static bool measure_steepness(Variogram *variogram, const Blobs *blobs, Error *error) {
    float *values = allocate(area_of(blobs->cols, blobs->rows), sizeof *values, error);
    if (!values)
        return false;
    int count = 0;
    Blob all = {0};
    for (const Blob *blob = blobs->items; blob < blobs->items + area_of(blobs->cols, blobs->rows);
         blob++) {
        if (blob->samples > 0)
            values[count++] = (float)(blob->steepness / blob->samples);
        blob_merge(&all, blob);
    }
    variogram->most_steepness = fmax(quantile_of(values, count, 0.99), 0);
    variogram->usual_steepness = clamp(all.steepness / all.samples, 0, variogram->most_steepness);
    free(values);
    return true;
}

static void fit(Variogram *variogram, const Tracts *tracts, const Stable *stable, Blobs *blobs,
                bool is_detrended) {
    const int fewest = is_detrended ? 6 : 2; // a plane leaves next to nothing of fewer
    const Grid *grid = &tracts->terrain->grid;
    for (int i = 0; i < MAX_UNKNOWNS; i++) {
        variogram->ranges[i] = ldexp(NUGGET_RANGE, i);
        if (i == 0 || variogram->ranges[i] <= max_int(grid->cols, grid->rows) / 2.0)
            variogram->count++;
    }
    Fitting fitting = {.variogram = variogram};
    for (int i = 0; i < tracts->fine_lags; i++)
        add_fine_lag(&fitting, tracts, stable, i);
    for (; blobs_filled(blobs) >= fewest; blobs_halve(blobs)) {
        if (is_detrended && blobs->cols * blobs->rows <= DETRENDED_SQUARES)
            find_detrending(&fitting.detrending, variogram, blobs);
        add_block_lag(&fitting, blobs, 1);
        add_block_lag(&fitting, blobs, 2);
    }
    fit_sills(&fitting);
    share_out_growth(&fitting);
}

bool variogram_fit(Variogram *variogram, const Tracts *tracts, const Stable *stable,
                   bool is_detrended, Error *error) {
    *variogram = (Variogram){0};
    Blobs blobs;
    if (!blobs_of_tracts(&blobs, tracts, stable, error))
        return false;
    bool ok = measure_steepness(variogram, &blobs, error);
    if (ok)
        fit(variogram, tracts, stable, &blobs, is_detrended);
    free(blobs.items);
    return ok;
}
