#include "measure/votes.h"

#include <float.h>

#include "measure/statistics.h"

enum { SLOPE_CLASSES = 6, LEAST_IN_CLASS = 100 };

typedef struct {
    const Tracts *tracts;
    Vote *votes;
    float *scratch;
} Casting;

static bool has_say(const Casting *casting, int index) {
    return !isnan(casting->votes[index].d_m);
}

static float change_at(const Casting *casting, int col, int row) {
    const Tracts *tracts = casting->tracts;
    if (col < 0 || row < 0 || col >= tracts->cols || row >= tracts->rows)
        return NAN;
    return casting->votes[index_of(col, row, tracts->cols)].d_m;
}

// The discrete Laplacian, in which smooth change cancels, scaled to match uncorrelated noise.
static float roughness_of(const Casting *casting, int index) {
    int col = index % casting->tracts->cols, row = index / casting->tracts->cols;
    float round = change_at(casting, col - 1, row) + change_at(casting, col + 1, row) +
                  change_at(casting, col, row - 1) + change_at(casting, col, row + 1);
    return fabsf(round - 4 * change_at(casting, col, row)) / sqrtf(20);
}

static float steepness_of(const Casting *casting, int index) {
    return (float)tract_mean(&casting->tracts->items[index], TRACT_SHARED_STEEPNESS);
}

// Among the tracts of a range of steepness. NaN if they are too few.
static double roughness_between(const Casting *casting, float low, float high, double quantile) {
    int count = 0;
    for (int i = 0; i < casting->tracts->count; i++) {
        if (!has_say(casting, i) || steepness_of(casting, i) <= low ||
            steepness_of(casting, i) > high)
            continue;
        casting->scratch[count] = roughness_of(casting, i);
        count += !isnan(casting->scratch[count]);
    }
    return count < LEAST_IN_CLASS ? NAN : quantile_of(casting->scratch, count, quantile);
}

static float steepness_quantile(const Casting *casting, double share) {
    int count = 0;
    for (int i = 0; i < casting->tracts->count; i++)
        if (has_say(casting, i))
            casting->scratch[count++] = steepness_of(casting, i);
    return quantile_of(casting->scratch, count, share);
}

// Surveys are noisier on slopes, which would otherwise all count as changed.
static void scale_by_slope(const Casting *casting) {
    static const double tops[SLOPE_CLASSES] = {0.2, 0.4, 0.6, 0.8, 0.93, 1};
    double usual_m = roughness_between(casting, -INFINITY, INFINITY, 0.5);
    float low = -INFINITY;
    for (int i = 0; i < SLOPE_CLASSES && usual_m > 0; i++) {
        float high = steepness_quantile(casting, tops[i]);
        double ratio = roughness_between(casting, low, high, 0.5) / usual_m;
        for (int k = 0; k < casting->tracts->count && !isnan(ratio); k++)
            if (has_say(casting, k) && steepness_of(casting, k) > low &&
                steepness_of(casting, k) <= high)
                casting->votes[k].scale = (float)clamp(ratio, 0.5, 3);
        low = high;
    }
}

double rounding_m(const Terrain *terrain) {
    double largest_m =
        fmax(fabs(terrain->top_m - terrain->base_m), fabs(terrain->lowest_m - terrain->base_m));
    return fmax(FLT_EPSILON * largest_m, FLT_MIN);
}

// Heights in whole steps often agree exactly, which does not make their noise 0.
static double least_scatter_m(const Casting *casting) {
    const double lower_quartile = 0.319; // of a normal distribution's magnitudes
    double rough_m = roughness_between(casting, -INFINITY, INFINITY, 0.25) / lower_quartile;
    return fmax(rough_m, rounding_m(casting->tracts->terrain));
}

double votes_cast(Vote *votes, const Tracts *tracts, Xy shift, bool heeds_level_ground,
                  float *scratch) {
    for (int i = 0; i < tracts->count; i++) {
        const Tract *tract = &tracts->items[i];
        votes[i] = (Vote){.at = tract_centre(tracts, i), .d_m = NAN, .scale = 1};
        // Among voids there are no slopes to be had, which does not make the ground level.
        bool is_full = tract->of[TRACT_SAMPLES] == (float)tracts->side * (float)tracts->side;
        bool is_level = tract->of[TRACT_STEEPNESS] == 0 && (is_full || tract->of[TRACT_D] == 0);
        bool is_heeded = heeds_level_ground || !is_level;
        if (tract->of[TRACT_CANDIDATES] > 0 && is_heeded)
            votes[i].d_m = (float)(tract_mean(tract, TRACT_D) - xy_dot(shift, tract_rise_m(tract)));
    }
    Casting casting = {.tracts = tracts, .votes = votes, .scratch = scratch};
    scale_by_slope(&casting);
    return least_scatter_m(&casting);
}
