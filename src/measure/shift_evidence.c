// A shift s leaves a change of s · slope, the relation of Nuth and Kääb 2011. It is fitted to the
// differences between nearby tracts, in which an offset, a tilt and smooth real change cancel. To
// count, it must explain a fair part of those, and do so all over the map: one slide or one moved
// heap is no shift.
#include "measure/shift_evidence.h"

#include "base/memory.h"
#include "measure/statistics.h"

enum { STEP = 2, DISTRICTS = 12, LEAST_PAIRS = 100 };

static const double LEAST_SCORE = 5;

typedef struct {
    double
        clipped; // the quantile of the differences, so that a few cliffs and blunders do not decide
    double least_contrast; // of that with their median
    double least_correlation;
} Test;

// Among buildings a shift shows only at the walls, which are few and do not pass for stable.
static const Test OF_GROUND = {.clipped = 0.9, .least_correlation = 0.2};
static const Test OF_WALLS = {.clipped = 0.995, .least_contrast = 30, .least_correlation = 0.38};

typedef struct {
    Xy rise_m;
    float d_m;
    int district;
} Contrast;

// `stable` is NULL for all the ground.
static bool is_usable(const Tracts *tracts, const Stable *stable, int index) {
    if (stable && !stable->has_tract[index])
        return false;
    return tracts->items[index].of[TRACT_CANDIDATES] > 0.5 * tracts->side * tracts->side;
}

static int list_contrasts(const Tracts *tracts, const Stable *stable, Contrast *contrasts) {
    int count = 0;
    for (int i = 0; i < 2 * tracts->count; i++) {
        int col = i / 2 % tracts->cols + (i % 2 ? 0 : STEP);
        int row = i / 2 / tracts->cols + (i % 2 ? STEP : 0);
        if (col >= tracts->cols || row >= tracts->rows)
            continue;
        int other = row * tracts->cols + col;
        if (!is_usable(tracts, stable, i / 2) || !is_usable(tracts, stable, other))
            continue;
        const Tract *from = &tracts->items[i / 2], *to = &tracts->items[other];
        contrasts[count++] =
            (Contrast){.rise_m = xy_sub(tract_rise_m(to), tract_rise_m(from)),
                       .d_m = (float)(tract_mean(to, TRACT_D) - tract_mean(from, TRACT_D)),
                       .district = row * DISTRICTS / tracts->rows * DISTRICTS +
                                   col * DISTRICTS / tracts->cols};
    }
    return count;
}

// Scales a contrast down to the limit, both sides alike, so that their ratio is kept.
static void clip(Contrast *contrast, double limit_m) {
    double share = fmin(limit_m / fabsf(contrast->d_m), 1);
    contrast->d_m = (float)(share * contrast->d_m);
    contrast->rise_m = xy_scale(contrast->rise_m, share);
}

static Xy weigh(Contrast *contrasts, int count, double limit_m, double least_correlation) {
    Moments moments = {0};
    for (int i = 0; i < count; i++) {
        clip(&contrasts[i], limit_m);
        moments_add(&moments, contrasts[i].rise_m, contrasts[i].d_m, 1);
    }
    Xy shift = symmetric_solve(moments.spread, moments.with_height);
    double support[DISTRICTS * DISTRICTS] = {0}, variation = 0;
    for (const Contrast *contrast = contrasts; contrast < contrasts + count; contrast++) {
        double d_m = contrast->d_m - moments.mean_m;
        double explained_m = xy_dot(shift, contrast->rise_m) - xy_dot(shift, moments.centre);
        support[contrast->district] += explained_m * d_m;
        variation += d_m * d_m;
    }
    double explained = 0, squares = 0;
    for (int i = 0; i < COUNT_OF(support); i++) {
        explained += support[i];
        squares += support[i] * support[i];
    }
    bool is_strong = explained > least_correlation * least_correlation * variation;
    bool is_widespread = explained > LEAST_SCORE * sqrt(squares);
    return is_strong && is_widespread ? shift : (Xy){0};
}

static bool run_test(const Tracts *tracts, const Stable *stable, Test test, Xy *shift,
                     Error *error) {
    *shift = (Xy){0};
    Contrast *contrasts = allocate(2 * (size_t)tracts->count, sizeof *contrasts, error);
    float *sizes = allocate(2 * (size_t)tracts->count, sizeof *sizes, error);
    bool ok = contrasts && sizes;
    int count = ok ? list_contrasts(tracts, stable, contrasts) : 0;
    for (int i = 0; i < count; i++)
        sizes[i] = fabsf(contrasts[i].d_m);
    double limit_m = count >= LEAST_PAIRS ? quantile_of(sizes, count, test.clipped) : 0;
    if (limit_m > test.least_contrast * quantile_of(sizes, count, 0.5))
        *shift = weigh(contrasts, count, limit_m, test.least_correlation);
    free(contrasts);
    free(sizes);
    return ok;
}

bool shift_evidence_find(const Tracts *tracts, const Stable *stable, Xy *shift, Error *error) {
    if (!run_test(tracts, stable->is_found ? stable : NULL, OF_GROUND, shift, error))
        return false;
    return shift->x != 0 || shift->y != 0 || run_test(tracts, NULL, OF_WALLS, shift, error);
}
