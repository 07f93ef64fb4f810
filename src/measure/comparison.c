#include "measure/comparison.h"

#include "base/memory.h"
#include "measure/shift_evidence.h"
#include "measure/zone_sums.h"
#include "platform/threads.h"

enum { WHOLE_BLOBS = 300 };

// An offset is worth telling if it is this much of the relief, which rounding alone never is.
static const double LEAST_OFFSET = 1e-5;

// What is needed while a pair is measured.
typedef struct {
    Comparison *comparison;
    const ComparisonOptions *options;
    Tracts tracts;
    ZoneSums *zone_sums;
    ErrorModel model; // if stable ground is found
} Measuring;

static bool add_block(void *context, const DifferenceBlock *block, Error *error) {
    Measuring *measuring = context;
    Slopes slopes;
    bool ok = slopes_find(&slopes, &measuring->tracts.terrain->grid, block, error);
    if (ok)
        ok = tracts_add(&measuring->tracts, block, &slopes, error);
    if (ok)
        ok = zone_sums_add(measuring->zone_sums, block, &slopes, error);
    slopes_free(&slopes);
    return ok;
}

static void merge_slot(void *context, int slot) {
    Measuring *measuring = context;
    tracts_merge(&measuring->tracts, slot);
    zone_sums_merge(measuring->zone_sums, slot);
}

// Each map was aligned to the first, with an error of its own.
static Registration registration_of(const Pair *pair, const Alignment *alignments) {
    if (!alignments || pair->base)
        return (Registration){0};
    const Alignment *before = &alignments[pair->before], *after = &alignments[pair->after];
    Symmetric a = before->shift_covariance, b = after->shift_covariance;
    return (Registration){.is_detrended = before->has_tilt || after->has_tilt,
                          .shift_covariance = {a.xx + b.xx, a.xy + b.xy, a.yy + b.yy}};
}

static bool bound_whole(const Measuring *measuring, Error *error) {
    Blobs blobs;
    if (!blobs_of_tracts(&blobs, &measuring->tracts, NULL, error))
        return false;
    blobs_reduce(&blobs, WHOLE_BLOBS);
    Footprint whole = {.blobs = blobs.items,
                       .count = blobs.cols,
                       .rise_m = tracts_rise_m(&measuring->tracts, NULL)};
    Comparison *comparison = measuring->comparison;
    comparison->net_ci95_m3 = comparison->change.area_m2 * interval_m(&measuring->model, &whole);
    free(blobs.items);
    return true;
}

// Against the first map it is the ground that any alignment rests on. Otherwise, if it shows a
// shift, it is found again with that allowed for.
static bool find_stable(const Measuring *measuring, Xy *shift, Error *error) {
    Comparison *comparison = measuring->comparison;
    Stable *stable = &comparison->stable;
    const Alignment *alignment = comparison->alignment;
    bool is_known = alignment && alignment->stable.has_tract && comparison->pair.before == 0;
    bool ok = is_known ? stable_adopt(stable, &measuring->tracts, &alignment->stable, error)
                       : stable_find(stable, &measuring->tracts, (Xy){0}, error);
    if (!ok)
        return false;
    if (!comparison->pair.base && !shift_evidence_find(&measuring->tracts, stable, shift, error))
        return false;
    comparison->shift_cells = hypot(shift->x, shift->y);
    if (comparison->shift_cells == 0 || stable->is_given || is_known)
        return true;
    stable_free(stable);
    return stable_find(stable, &measuring->tracts, *shift, error);
}

// A map of change is exactly 0 where its maker saw none, which shows nothing of its error.
static bool is_blanked(const Comparison *comparison) {
    const Stable *stable = &comparison->stable;
    const Change *change = &comparison->change;
    if (!comparison->pair.terrain->facts[comparison->pair.after].is_change)
        return false;
    return change->typical_m == 0 || stable->mean_size_m < 0.01 * change->typical_m;
}

// A base is no survey, so ground that happens to lie level with it proves nothing.
static bool model_error(Measuring *measuring, Error *error) {
    Comparison *comparison = measuring->comparison;
    const Pair *pair = &comparison->pair;
    if (pair->base && (pair->base->toes || !candidates_are_given(&measuring->options->ground)))
        return true;
    Registration registration = registration_of(pair, measuring->options->alignments);
    if (!find_stable(measuring, &registration.shift, error))
        return false;
    if (is_blanked(comparison))
        comparison->stable.is_found = false;
    if (!comparison->stable.is_found)
        return true;
    if (!error_model_fit(&measuring->model, &measuring->tracts, &comparison->stable, registration,
                         error))
        return false;
    comparison->shows_offset =
        fabs(comparison->stable.moments.mean_m) >
        fmax(notable_offset_m(&measuring->model), LEAST_OFFSET * terrain_relief_m(pair->terrain));
    return bound_whole(measuring, error);
}

static double off_map_area_m2(const Terrain *terrain, const Outline *zone, const Change *change) {
    const Grid *grid = &terrain->grid;
    bool is_within = zone->low.x >= -1 && zone->low.y >= -1 && zone->high.x <= grid->cols &&
                     zone->high.y <= grid->rows;
    if (is_within)
        return 0;
    Xy middle = {(zone->low.x + zone->high.x) / 2, (zone->low.y + zone->high.y) / 2};
    double area_m2 = zone->area * cell_area_at(terrain, middle);
    return fmax(area_m2 - change->area_m2 - change->void_area_m2, 0);
}

static void finish_zone(void *context, int index) {
    const Measuring *measuring = context;
    const Comparison *comparison = measuring->comparison;
    const Base *base = comparison->pair.base;
    ZoneChange *zone = &comparison->zones[index];
    zone->change = change_of_sums(zone_sums_of(measuring->zone_sums, index));
    zone->off_map_area_m2 = off_map_area_m2(comparison->pair.terrain,
                                            &comparison->outlines->items[index], &zone->change);
    zone->net_ci95_m3 = NAN;
    if (zone->change.samples == 0)
        return;
    if (base && base->toes) {
        zone->net_ci95_m3 = zone->change.area_m2 * base->toes[index].ci95_m;
    } else if (comparison->stable.is_found) {
        Blob blobs[MAX_ZONE_BLOBS];
        Footprint footprint = zone_footprint(measuring->zone_sums, index, blobs);
        zone->net_ci95_m3 = zone->change.area_m2 * interval_m(&measuring->model, &footprint);
    }
}

// Ground outside the zones has no toe, which does not make it a void. Each toe errs by itself.
// Where zones overlap, their sums are scaled down to the ground that they cover.
static void total_toes(Comparison *comparison) {
    double area_m2 = 0, void_area_m2 = 0, squares = 0;
    for (int i = 0; i < comparison->outlines->count; i++) {
        const ZoneChange *zone = &comparison->zones[i];
        area_m2 += zone->change.area_m2;
        void_area_m2 += zone->change.void_area_m2;
        if (zone->change.samples > 0)
            squares += zone->net_ci95_m3 * zone->net_ci95_m3;
    }
    double share = area_m2 > 0 ? comparison->change.area_m2 / area_m2 : 1;
    comparison->change.void_area_m2 = share * void_area_m2;
    comparison->net_ci95_m3 = sqrt(share * squares);
}

static bool measure(Measuring *measuring, Progress *progress, Error *error) {
    Comparison *comparison = measuring->comparison;
    const ComparisonOptions *options = measuring->options;
    const Pair *pair = &comparison->pair;
    const Outlines *zones = comparison->outlines;
    comparison->zones = allocate((size_t)zones->count, sizeof(ZoneChange), error);
    comparison->ranking = ranking_create(error);
    measuring->zone_sums = zone_sums_create(pair, zones, options->threshold_m, error);
    if (!comparison->zones || !comparison->ranking || !measuring->zone_sums)
        return false;
    if (!tracts_create(&measuring->tracts, pair->terrain, options->ground, options->threshold_m,
                       error))
        return false;

    DifferenceVisitor visitor = {.visit = add_block, .merge = merge_slot, .context = measuring};
    if (!change_measure(&comparison->change, pair, options->threshold_m, comparison->ranking,
                        &visitor, progress, error))
        return false;
    if (!model_error(measuring, error))
        return false;
    parallel_for(zones->count, finish_zone, measuring);
    if (pair->base && pair->base->toes)
        total_toes(comparison);
    if (!comparison->stable.is_found)
        return true;
    comparison->stable_ranking = ranking_create(error);
    return comparison->stable_ranking != NULL;
}

bool comparison_measure(Comparison *comparison, const Pair *pair, const ComparisonOptions *options,
                        Progress *progress, Error *error) {
    static const Outlines no_zones = {0};
    *comparison =
        (Comparison){.pair = *pair,
                     .net_ci95_m3 = NAN,
                     .outlines = options->ground.zones ? options->ground.zones : &no_zones};
    if (options->alignments && !pair->base)
        comparison->alignment = &options->alignments[pair->after];
    Measuring measuring = {.comparison = comparison, .options = options};
    bool ok = measure(&measuring, progress, error);
    error_model_free(&measuring.model);
    zone_sums_free(measuring.zone_sums);
    tracts_free(&measuring.tracts);
    return ok;
}

// The medians

bool comparison_rank(Comparison *comparison, Region region, const float *d, Error *error) {
    if (!ranking_add(comparison->ranking, d, region_samples(region), error))
        return false;
    if (!comparison->stable_ranking)
        return true;
    const Stable *stable = &comparison->stable;
    return stable_rank(stable, region, d, stable->middle_m, comparison->stable_ranking, error);
}

bool comparison_end_pass(Comparison *comparison, Error *error) {
    if (ranking_needs_pass(comparison->ranking) && !ranking_end_pass(comparison->ranking, error))
        return false;
    if (!comparison->stable_ranking)
        return true;
    Stable *stable = &comparison->stable;
    bool ok = stable_medians(&stable->medians, stable->middle_m, comparison->stable_ranking, error);
    ranking_free(comparison->stable_ranking);
    comparison->stable_ranking = NULL;
    return ok;
}

static bool rank_block(void *comparison, const DifferenceBlock *block, Error *error) {
    return comparison_rank(comparison, block->region, block->d, error);
}

bool comparison_find_medians(Comparison *comparison, Progress *progress, Error *error) {
    if (!comparison->ranking)
        return true;
    DifferenceVisitor visitor = {
        .stage = "Finding the median", .visit = rank_block, .context = comparison};
    while (comparison->stable_ranking || ranking_needs_pass(comparison->ranking)) {
        if (!difference_visit(&comparison->pair, &visitor, progress, error))
            return false;
        if (!comparison_end_pass(comparison, error))
            return false;
    }
    comparison->medians =
        (Medians){.median_m = ranking_median(comparison->ranking),
                  .nmad_m = NMAD_FACTOR * ranking_median_deviation(comparison->ranking)};
    comparison_skip_medians(comparison);
    return true;
}

void comparison_skip_medians(Comparison *comparison) {
    ranking_free(comparison->ranking);
    ranking_free(comparison->stable_ranking);
    comparison->ranking = comparison->stable_ranking = NULL;
}

void comparison_free(Comparison *comparison) {
    comparison_skip_medians(comparison);
    stable_free(&comparison->stable);
    free(comparison->zones);
    *comparison = (Comparison){0};
}
