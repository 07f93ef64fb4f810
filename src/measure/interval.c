// The error of a zone's mean is taken in two parts. What stable ground shows there (its offset, and
// any shift) is a bias, and widens the interval by its full size. The rest is the zone's mean error
// less the stable ground's, a weighted sum whose variance follows from the variogram. Student's t,
// with Satterthwaite's degrees of freedom, allows for the variogram being an estimate itself.
#include "measure/interval.h"

enum { STABLE_BLOBS = 300 };

// A zone may lie so many times farther from stable ground than the variogram reaches.
static const double FARTHEST = 4;

// However flat a zone is, it keeps this share of the variance on stable ground.
static const double LEAST_VARIANCE = 0.2;

// A component averages out over stable ground if the mean of that keeps no more than this of it.
static const double AVERAGES_OUT = 0.1;

// A shift that is only seen, and not fitted, is known roughly and tends to be underestimated.
static const double SHIFT_MARGIN = 2;

Xy tracts_rise_m(const Tracts *tracts, const Stable *stable) {
    Xy sum = {0};
    double weights = 0;
    for (int i = 0; i < tracts->count; i++) {
        const float *sums = tracts->items[i].of;
        if (sums[TRACT_SAMPLES] == 0 || (stable && !stable->has_tract[i]))
            continue;
        double share = stable ? sums[TRACT_CANDIDATES] / sums[TRACT_SAMPLES] : 1;
        sum = (Xy){sum.x + share * sums[TRACT_EAST], sum.y + share * sums[TRACT_SOUTH]};
        weights += share * sums[TRACT_SAMPLES];
    }
    return weights > 0 ? (Xy){sum.x / weights, sum.y / weights} : sum;
}

// What a blob of stable ground weighs in its mean, and in its first moments along rows and columns.
static void stable_weights(const ErrorModel *model, const Blob *blob, double weights[3]) {
    Xy centre = blob_centre(blob);
    weights[0] = blob->samples / model->moments.weight;
    weights[1] = blob->samples * (centre.x - model->moments.centre.x);
    weights[2] = blob->samples * (centre.y - model->moments.centre.y);
}

// The covariances of those three with a blob's mean.
static void covariances_with(const ErrorModel *model, const Blob *blob, double range,
                             double sums[3]) {
    sums[0] = sums[1] = sums[2] = 0;
    for (int i = 0; i < model->stable.cols; i++) {
        double weights[3];
        double covariance = blob_covariance(blob, &model->stable.items[i], range);
        stable_weights(model, &model->stable.items[i], weights);
        for (int k = 0; k < 3; k++)
            sums[k] += weights[k] * covariance;
    }
}

static void find_covariances(ErrorModel *model, int component) {
    for (int i = 0; i < model->stable.cols; i++) {
        double weights[3], sums[3];
        stable_weights(model, &model->stable.items[i], weights);
        covariances_with(model, &model->stable.items[i], model->variogram.ranges[component], sums);
        for (int row = 0; row < 3; row++)
            for (int col = 0; col < 3; col++)
                model->covariances[component][row][col] += weights[row] * sums[col];
    }
}

bool error_model_fit(ErrorModel *model, const Tracts *tracts, const Stable *stable,
                     Registration registration, Error *error) {
    *model = (ErrorModel){.registration = registration,
                          .bias_m = fabs(stable->moments.mean_m) + fabs(stable->rim_bias_m),
                          .moments = stable->moments,
                          .rise_m = tracts_rise_m(tracts, stable)};
    if (!variogram_fit(&model->variogram, tracts, stable, registration.is_detrended, error))
        return false;
    if (!blobs_of_tracts(&model->stable, tracts, stable, error))
        return false;
    blobs_reduce(&model->stable, STABLE_BLOBS);
    // The blobs' own spread, so that their weights give a plane back exactly.
    Moments of_blobs = {0};
    for (int i = 0; i < model->stable.cols; i++)
        moments_add(&of_blobs, blob_centre(&model->stable.items[i]), 0,
                    model->stable.items[i].samples);
    model->moments.spread = of_blobs.spread;
    for (int i = 0; i < model->variogram.count; i++)
        if (model->variogram.sills_m2[i] > 0)
            find_covariances(model, i);
    return true;
}

void error_model_free(ErrorModel *model) {
    free(model->stable.items);
    *model = (ErrorModel){0};
}

// A footprint, with what follows from it.
typedef struct {
    const Footprint *footprint;
    Blob whole;
    double reference[3]; // how the stable ground's mean and moments give the fit at its centre
    double steepness;
    bool is_small; // beside the blobs of stable ground
} Target;

static Target target_of(const ErrorModel *model, const Footprint *footprint, double *distance) {
    Target target = {.footprint = footprint, .reference = {1}};
    Moments moments = {0};
    for (const Blob *blob = footprint->blobs; blob < footprint->blobs + footprint->count; blob++) {
        blob_merge(&target.whole, blob);
        moments_add(&moments, blob_centre(blob), 0, blob->samples);
        target.steepness += fmin(blob->steepness, model->variogram.most_steepness * blob->samples);
    }
    target.steepness /= target.whole.samples;
    Xy away = xy_sub(moments.centre, model->moments.centre);
    if (model->registration.is_detrended) {
        Xy lever = symmetric_solve(model->moments.spread, away);
        target.reference[1] = lever.x;
        target.reference[2] = lever.y;
    }
    double spread = (moments.spread.xx + moments.spread.yy) / moments.weight;
    target.is_small = 6 * spread < model->moments.weight / model->stable.cols;
    *distance = sqrt(xy_dot(away, away) + spread);
    return target;
}

// Of the target's mean less the stable ground's fit there, for a component with a sill of 1.
static double variance_of(const ErrorModel *model, const Target *target, int component) {
    const Blob *blobs = target->footprint->blobs;
    int count = target->footprint->count;
    double range = model->variogram.ranges[component], samples = target->whole.samples;
    double own = 0, shared = 0, fitted = 0;
    for (int i = 0; i < count; i++)
        for (int k = 0; k <= i; k++)
            own += (k < i ? 2 : 1) * blobs[i].samples * blobs[k].samples / (samples * samples) *
                   blob_covariance(&blobs[i], &blobs[k], range);
    for (int i = 0; i < (target->is_small ? 1 : count); i++) {
        const Blob *blob = target->is_small ? &target->whole : &blobs[i];
        double sums[3];
        covariances_with(model, blob, range, sums);
        for (int k = 0; k < 3; k++)
            shared += blob->samples / samples * target->reference[k] * sums[k];
    }
    for (int row = 0; row < 3; row++)
        for (int col = 0; col < 3; col++)
            fitted += target->reference[row] * target->reference[col] *
                      model->covariances[component][row][col];

    const Variogram *variogram = &model->variogram;
    double steeper = target->steepness - variogram->usual_steepness;
    double factor = fmax(1 + variogram->growths[component] * steeper, LEAST_VARIANCE);
    // Where the target is mostly stable ground the two cancel, but a change as small as the noise
    // of their mean would have gone unseen.
    double of_mean = model->covariances[component][0][0];
    return fmax(factor * (own - 2 * shared + fitted), of_mean <= AVERAGES_OUT ? of_mean : 0);
}

// `variances` has one for each component, for a sill of 1.
static double half_width_m(const Variogram *variogram, const double *variances, double more_m2) {
    double total_m2 = more_m2;
    for (int i = 0; i < variogram->count; i++)
        total_m2 += variogram->sills_m2[i] * variances[i];
    if (total_m2 <= 0)
        return 0;
    double variance_of_total = normal_variance_of(&variogram->fit, variogram->sills_m2, variances);
    return student_95(2 * total_m2 * total_m2 / variance_of_total) * sqrt(total_m2);
}

double interval_m(const ErrorModel *model, const Footprint *footprint) {
    double distance;
    Target target = target_of(model, footprint, &distance);
    if (distance > FARTHEST * model->variogram.reach)
        return NAN;
    double variances[MAX_UNKNOWNS] = {0};
    for (int i = 0; i < model->variogram.count; i++)
        if (model->variogram.sills_m2[i] > 0)
            variances[i] = variance_of(model, &target, i);

    // A shift raises ground by as much as it rises that way, and the offset has the stable part.
    const Registration *registration = &model->registration;
    Xy rise_m = xy_sub(footprint->rise_m, model->rise_m);
    double shift_m2 = symmetric_along(registration->shift_covariance, rise_m);
    double bias_m = model->bias_m + SHIFT_MARGIN * fabs(xy_dot(registration->shift, rise_m));
    return bias_m + half_width_m(&model->variogram, variances, shift_m2);
}

double notable_offset_m(const ErrorModel *model) {
    double scatter_m2 = 0;
    for (int i = 0; i < model->variogram.count; i++)
        scatter_m2 += model->variogram.sills_m2[i] * (1 - model->covariances[i][0][0]);
    double variances[MAX_UNKNOWNS] = {0};
    for (int i = 0; i < model->variogram.count; i++)
        if (model->covariances[i][0][0] <= AVERAGES_OUT)
            variances[i] = model->covariances[i][0][0];
    return fmax(2 * half_width_m(&model->variogram, variances, 0), sqrt(scatter_m2) / 8);
}
