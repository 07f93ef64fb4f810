#include "measure/change.h"

#include "terrain/regions.h"

// A change is taken for a blunder if it is so many times larger than this share of the others.
static const double BLUNDER_TIMES = 100, BLUNDER_SHARE = 0.999;

typedef struct {
    const Terrain *terrain;
    double threshold_m;
    Ranking *ranking;
    const DifferenceVisitor *also;
    Sums slots[DIFFERENCE_SLOTS];
    Sums total;
} Summing;

static bool sum_block(void *context, const DifferenceBlock *block, Error *error) {
    Summing *summing = context;
    Sums sums = sums_of(summing->terrain, block->region, block->d, NULL, summing->threshold_m);
    sums_merge(&summing->slots[block->slot], &sums);
    if (summing->also && !summing->also->visit(summing->also->context, block, error))
        return false;
    return ranking_add(summing->ranking, block->d, region_samples(block->region), error);
}

static void merge_block(void *context, int slot) {
    Summing *summing = context;
    sums_merge(&summing->total, &summing->slots[slot]);
    summing->slots[slot] = NO_SUMS;
    if (summing->also && summing->also->merge)
        summing->also->merge(summing->also->context, slot);
}

Change change_of_sums(const Sums *sums) {
    if (sums->samples == 0)
        return (Change){.void_area_m2 = sums->of[SUM_VOID_AREA_M2]};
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
                    .rmse_m = sqrt(sums->of[SUM_D_SQUARED] / (double)sums->samples)};
}

bool change_measure(Change *change, const Pair *pair, double threshold_m, Ranking *ranking,
                    const DifferenceVisitor *also, Progress *progress, Error *error) {
    Summing summing = {.terrain = pair->terrain,
                       .threshold_m = threshold_m,
                       .ranking = ranking,
                       .also = also,
                       .total = NO_SUMS};
    for (int slot = 0; slot < DIFFERENCE_SLOTS; slot++)
        summing.slots[slot] = NO_SUMS;
    DifferenceVisitor visitor = {
        .stage = "Measuring", .visit = sum_block, .merge = merge_block, .context = &summing};
    if (!difference_visit(pair, &visitor, progress, error))
        return false;
    if (!ranking_end_pass(ranking, error))
        return false;
    *change = change_of_sums(&summing.total);
    change->typical_m = ranking_magnitude(ranking, 0.5);
    change->extreme_m = fmin(fmax(-change->min_m, change->max_m),
                             BLUNDER_TIMES * ranking_magnitude(ranking, BLUNDER_SHARE));
    return true;
}
