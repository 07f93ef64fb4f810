#include "measure/stable.h"

#include "base/memory.h"
#include "measure/agreement.h"
#include "measure/sums.h"
#include "terrain/regions.h"

// Fewer samples than this say too little about their own scatter.
enum { LEAST_SAMPLES = 50 };

enum { RIM = 2 }; // tracts

// Of the ground that both maps have, if it is not the user who says what is stable.
static const double LEAST_SHARE = 0.01;

static void add_tract(Stable *stable, const Tracts *tracts, int index) {
    const Tract *tract = &tracts->items[index];
    Xy centre = tract_centre(tracts, index);
    double cell_m2 = cell_area_at(tracts->terrain, centre);
    stable->area_m2 += tract->of[TRACT_CANDIDATES] * cell_m2;
    stable->loss_m3 += tract->of[TRACT_LOSS] * cell_m2;
    stable->gain_m3 += tract->of[TRACT_GAIN] * cell_m2;
    stable->mean_size_m += fabsf(tract->of[TRACT_D]);
    moments_add(&stable->moments, centre, tract_mean(tract, TRACT_D), tract->of[TRACT_CANDIDATES]);
}

static bool is_beside_change(const Stable *stable, const Tracts *tracts, int index) {
    Region round = tracts_around(tracts, index, RIM);
    for (int row = round.row; row < round.row + round.rows; row++)
        for (int col = round.col; col < round.col + round.cols; col++) {
            size_t at = index_of(col, row, tracts->cols);
            if (!stable->has_tract[at] && tracts->items[at].of[TRACT_CANDIDATES] > 0)
                return true;
        }
    return false;
}

// The faint rim of a change passes for stable, and pulls the mean its way.
static double rim_bias_m(const Stable *stable, const Tracts *tracts) {
    Plane plane = moments_plane(&stable->moments);
    double sum_m = 0, samples = 0;
    for (int i = 0; i < tracts->count; i++) {
        if (!stable->has_tract[i] || is_beside_change(stable, tracts, i))
            continue;
        const float *sums = tracts->items[i].of;
        Xy centre = tract_centre(tracts, i);
        sum_m += sums[TRACT_D] - sums[TRACT_CANDIDATES] * plane_at(&plane, centre.x, centre.y);
        samples += sums[TRACT_CANDIDATES];
    }
    return samples > 0 ? sum_m / samples : 0;
}

// With all the tracts that have candidates.
static bool begin(Stable *stable, const Tracts *tracts, Error *error) {
    *stable = (Stable){.is_given = candidates_are_given(&tracts->candidates),
                       .candidates = tracts->candidates,
                       .tract_side = tracts->side,
                       .tract_cols = tracts->cols,
                       .has_tract = allocate((size_t)tracts->count, 1, error)};
    if (!stable->has_tract)
        return false;
    for (int i = 0; i < tracts->count; i++)
        stable->has_tract[i] = tracts->items[i].of[TRACT_CANDIDATES] > 0;
    return true;
}

static bool add_up(Stable *stable, const Tracts *tracts, Error *error) {
    float *means = allocate((size_t)tracts->count, sizeof *means, error);
    if (!means)
        return false;
    stable->area_m2 = stable->loss_m3 = stable->gain_m3 = stable->mean_size_m = 0;
    stable->moments = (Moments){0};
    int count = 0;
    double samples = 0;
    for (int i = 0; i < tracts->count; i++) {
        samples += tracts->items[i].of[TRACT_SAMPLES];
        if (!stable->has_tract[i])
            continue;
        add_tract(stable, tracts, i);
        means[count++] = (float)tract_mean(&tracts->items[i], TRACT_D);
    }
    stable->middle_m = quantile_of(means, count, 0.5);
    free(means);
    stable->mean_size_m /= fmax(stable->moments.weight, 1);
    if (!stable->is_given)
        stable->rim_bias_m = rim_bias_m(stable, tracts);
    double least = fmax(LEAST_SAMPLES, stable->is_given ? 0 : LEAST_SHARE * samples);
    stable->is_found = stable->moments.weight >= least;
    return true;
}

bool stable_find(Stable *stable, const Tracts *tracts, Xy shift, Error *error) {
    if (!begin(stable, tracts, error))
        return false;
    Agreement agreement = AGREEMENT_CLEAR;
    if (!stable->is_given && !agreement_find(tracts, shift, stable->has_tract, &agreement, error))
        return false;
    stable->is_doubtful = agreement == AGREEMENT_DOUBTFUL;
    return agreement == AGREEMENT_NONE || add_up(stable, tracts, error);
}

bool stable_adopt(Stable *stable, const Tracts *tracts, const Stable *known, Error *error) {
    if (!begin(stable, tracts, error))
        return false;
    if (!known->is_found)
        return true;
    for (int i = 0; i < tracts->count; i++)
        stable->has_tract[i] &= known->has_tract[i];
    stable->is_doubtful = known->is_doubtful;
    return add_up(stable, tracts, error);
}

bool stable_trim(Stable *stable, const Tracts *tracts, double *share, Error *error) {
    double samples = stable->moments.weight;
    if (!agreement_trim(tracts, stable->has_tract, error))
        return false;
    if (!add_up(stable, tracts, error))
        return false;
    *share = 1 - stable->moments.weight / samples;
    return true;
}

void stable_free(Stable *stable) {
    free(stable->has_tract);
    *stable = (Stable){0};
}

bool stable_mark(const Stable *stable, Region region, uint8_t *marks, Error *error) {
    if (!stable->is_found) {
        memset(marks, 0, region_samples(region));
        return true;
    }
    if (!candidates_mark(&stable->candidates, region, marks, error))
        return false;
    int side = stable->tract_side, end = region.col + region.cols;
    for (int row = region.row; row < region.row + region.rows; row++) {
        const uint8_t *has_tract = stable->has_tract + index_of(0, row / side, stable->tract_cols);
        for (int tract = region.col / side; tract * side < end; tract++) {
            if (has_tract[tract])
                continue;
            int first = max_int(tract * side, region.col);
            memset(marks + region_index(region, first, row), 0,
                   (size_t)(min_int((tract + 1) * side, end) - first));
        }
    }
    return true;
}

VECTORISED static void centre_marked(const float *restrict values, const uint8_t *restrict marks,
                                     size_t count, float centre_m, float *restrict out) {
    for (size_t i = 0; i < count; i++) {
        float centred = values[i] - centre_m;
        out[i] = marks[i] ? centred : NAN;
    }
}

bool stable_rank(const Stable *stable, Region region, const float *values, double centre_m,
                 Ranking *ranking, Error *error) {
    size_t count = region_samples(region);
    float *centred = malloc(count * (sizeof *centred + 1));
    if (!centred)
        return fail_memory(error);
    uint8_t *marks = (uint8_t *)(centred + count);
    bool ok = stable_mark(stable, region, marks, error);
    if (ok) {
        centre_marked(values, marks, count, (float)centre_m, centred);
        ok = ranking_add(ranking, centred, count, error);
    }
    free(centred);
    return ok;
}

bool stable_medians(Medians *medians, double centre_m, Ranking *ranking, Error *error) {
    if (!ranking_end_pass(ranking, error))
        return false;
    *medians = (Medians){.median_m = (float)centre_m + ranking_median(ranking),
                         .nmad_m = NMAD_FACTOR * ranking_median_deviation(ranking)};
    return true;
}
