#include "measure/change.h"

#include "measure/sums.h"
#include "terrain/regions.h"

// A change is taken for a blunder if it is so many times larger than this share of the others.
static const double BLUNDER_TIMES = 100, BLUNDER_SHARE = 0.999;

// A normal distribution's standard deviation, in median absolute deviations.
static const double NMAD_FACTOR = 1.4826;

typedef struct {
    const Terrain *terrain;
    double threshold_m;
    Ranking *ranking;
    Sums slots[DIFFERENCE_SLOTS];
    Sums total;
} Summing;

static bool rank_block(void *ranking, const DifferenceBlock *block, Error *error) {
    return ranking_add(ranking, block->d, region_samples(block->region), error);
}

static bool sum_block(void *context, const DifferenceBlock *block, Error *error) {
    Summing *summing = context;
    Sums sums = sums_of(summing->terrain, block->region, block->d, summing->threshold_m);
    sums_merge(&summing->slots[block->slot], &sums);
    return rank_block(summing->ranking, block, error);
}

static void merge_block(void *context, int slot) {
    Summing *summing = context;
    sums_merge(&summing->total, &summing->slots[slot]);
    summing->slots[slot] = NO_SUMS;
}

static Change change_from(const Sums *sums, const Ranking *ranking) {
    if (sums->samples == 0)
        return (Change){.void_area_m2 = sums->of[SUM_VOID_AREA_M2]};
    double largest_m = fmax(-sums->min_m, sums->max_m);
    double most_m = ranking_magnitude(ranking, BLUNDER_SHARE);
    return (Change){.samples = sums->samples,
                    .loss_m3 = sums->of[SUM_LOSS_M3],
                    .gain_m3 = sums->of[SUM_GAIN_M3],
                    .loss_area_m2 = sums->of[SUM_LOSS_AREA_M2],
                    .gain_area_m2 = sums->of[SUM_GAIN_AREA_M2],
                    .void_area_m2 = sums->of[SUM_VOID_AREA_M2],
                    .area_m2 = sums->of[SUM_AREA_M2],
                    .min_m = sums->min_m,
                    .max_m = sums->max_m,
                    .mean_m = sums->of[SUM_D] / (double)sums->samples,
                    .rmse_m = sqrt(sums->of[SUM_D_SQUARED] / (double)sums->samples),
                    .typical_m = ranking_magnitude(ranking, 0.5),
                    .extreme_m = fmin(largest_m, BLUNDER_TIMES * most_m)};
}

static bool run_pass(const char *stage, const Pair *pair, const DifferenceVisitor *visitor,
                     Ranking *ranking, Progress *progress, Error *error) {
    progress_begin(progress, stage);
    bool ok = difference_visit(pair, visitor, progress, error);
    progress_end(progress);
    if (!ok)
        return false;
    return ranking_end_pass(ranking, error);
}

bool change_measure(Change *change, const Pair *pair, double threshold_m, Ranking *ranking,
                    Progress *progress, Error *error) {
    Summing summing = {
        .terrain = pair->terrain, .threshold_m = threshold_m, .ranking = ranking, .total = NO_SUMS};
    for (int slot = 0; slot < DIFFERENCE_SLOTS; slot++)
        summing.slots[slot] = NO_SUMS;
    DifferenceVisitor visitor = {.visit = sum_block, .merge = merge_block, .context = &summing};
    if (!run_pass("Measuring", pair, &visitor, ranking, progress, error))
        return false;
    *change = change_from(&summing.total, ranking);
    return true;
}

bool change_medians(Medians *medians, const Pair *pair, Ranking *ranking, Progress *progress,
                    Error *error) {
    DifferenceVisitor visitor = {.visit = rank_block, .context = ranking};
    while (ranking_needs_pass(ranking))
        if (!run_pass("Finding the median", pair, &visitor, ranking, progress, error))
            return false;
    *medians = (Medians){.median_m = ranking_median(ranking),
                         .nmad_m = NMAD_FACTOR * ranking_median_deviation(ranking)};
    return true;
}
