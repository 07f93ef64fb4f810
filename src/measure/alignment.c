// First the shift, which an offset and a tilt do not disturb. Then, with that made, the stable
// ground, and the plane through it.
#include "measure/alignment.h"

#include "base/memory.h"
#include "measure/shift.h"
#include "terrain/regions.h"

// To bear a tilt, stable ground must spread this share as widely as all the ground does, every way.
static const double LEAST_SPREAD = 0.25;

// Chance alone does not let a tilt raise the scatter so many times.
static const double WORSE = 1.25;

typedef struct {
    Alignment *alignment;
    Pair pair; // with the shift, once that is found
    const char *path;
    Log *log;
    Tracts tracts;
    Ranking *before, *after;
} Aligning;

MoveInMetres move_in_metres(const Move *move, const Grid *grid) {
    // Adding zero turns -0 into 0.
    return (MoveInMetres){
        .east_m = move->shift.x * grid->cell_x + 0.0,
        .north_m = -move->shift.y * grid->cell_z + 0.0,
        .up_m = plane_at(&move->lift, (grid->cols - 1) / 2.0, (grid->rows - 1) / 2.0) + 0.0,
        .tilt_east = move->lift.per_col_m / grid->cell_x + 0.0,
        .tilt_north = -move->lift.per_row_m / grid->cell_z + 0.0};
}

static bool fit_shift(Aligning *aligning, const Candidates *candidates, Error *error) {
    Shift shift;
    if (!shift_find(&shift, &aligning->pair, candidates, &aligning->log->progress, error))
        return false;
    aligning->pair.shift = aligning->alignment->move.shift = shift.by;
    aligning->alignment->shift_covariance = shift.covariance;
    Notices *notices = &aligning->log->notices;
    if (shift.fixed_ways == 0)
        notices_add(notices,
                    "%s: is not moved east or north, since the ground that may be stable is too "
                    "scarce, too plain, too changed or too far out of place to fix a shift",
                    aligning->path);
    if (shift.fixed_ways == 1) {
        const Grid *grid = &aligning->pair.terrain->grid;
        double bearing =
            degrees(atan2(shift.fixed_axis.y * grid->cell_x, shift.fixed_axis.x * grid->cell_z));
        notices_add(notices,
                    "%s: is not moved along the bearing %.0f°, since the ground has too little "
                    "shape that way to fix a shift",
                    aligning->path, fmod(round(bearing) + 360, 180));
    }
    return true;
}

static bool add_block(void *context, const DifferenceBlock *block, Error *error) {
    Tracts *tracts = context;
    Slopes slopes;
    bool ok = slopes_find(&slopes, &tracts->terrain->grid, block, error);
    if (ok)
        ok = tracts_add(tracts, block, &slopes, error);
    slopes_free(&slopes);
    return ok;
}

static void merge_slot(void *tracts, int slot) {
    tracts_merge(tracts, slot);
}

static Moments moments_of_all(const Tracts *tracts) {
    Moments all = {0};
    for (int i = 0; i < tracts->count; i++)
        moments_add(&all, tract_centre(tracts, i), 0, tracts->items[i].of[TRACT_SAMPLES]);
    return all;
}

static bool bears_a_tilt(const Moments *stable, const Moments *all) {
    for (int turn = 0; turn < 36; turn++) {
        Xy way = {cos(turn * PI / 36), sin(turn * PI / 36)};
        double variance = symmetric_along(stable->spread, way) / stable->weight;
        if (!(variance >
              LEAST_SPREAD * LEAST_SPREAD * symmetric_along(all->spread, way) / all->weight))
            return false;
    }
    return true;
}

// The NMAD of the stable tracts' mean change, less a plane. `values` has room for every tract.
static double scatter_about(const Aligning *aligning, Plane plane, float *values) {
    const Tracts *tracts = &aligning->tracts;
    int count = 0;
    for (int i = 0; i < tracts->count; i++) {
        Xy at = tract_centre(tracts, i);
        if (aligning->alignment->stable.has_tract[i])
            values[count++] =
                (float)(tract_mean(&tracts->items[i], TRACT_D) - plane_at(&plane, at.x, at.y));
    }
    float median_m = quantile_of(values, count, 0.5);
    for (int i = 0; i < count; i++)
        values[i] = fabsf(values[i] - median_m);
    return NMAD_FACTOR * quantile_of(values, count, 0.5);
}

// Least squares follows a patch of trees or water among the stable ground, at the cost of the rest.
static bool choose_tilt(Aligning *aligning, const Moments *all, Error *error) {
    Stable *stable = &aligning->alignment->stable;
    Notices *notices = &aligning->log->notices;
    if (!bears_a_tilt(&stable->moments, all)) {
        notices_add(notices, "%s: is not tilted, since the stable ground lies too close together",
                    aligning->path);
        return true;
    }
    float *values = allocate((size_t)aligning->tracts.count, sizeof *values, error);
    if (!values)
        return false;
    double level_m = scatter_about(aligning, (Plane){0}, values);
    double tilted_m = scatter_about(aligning, moments_plane(&stable->moments), values);
    free(values);
    aligning->alignment->has_tilt = level_m == 0 ? tilted_m == 0 : tilted_m <= WORSE * level_m;
    if (!aligning->alignment->has_tilt && level_m > 0)
        notices_advise(
            notices, advice(REMEDY_CHECK_STABLE),
            "%s: is not tilted, since that would fit most of the stable ground worse, so "
            "some of it may have changed",
            aligning->path);
    return true;
}

static bool fit_lift(Aligning *aligning, Fit fit, Error *error) {
    Alignment *alignment = aligning->alignment;
    const Stable *stable = &aligning->alignment->stable;
    Moments all = moments_of_all(&aligning->tracts);
    alignment->area_m2 = stable->area_m2;
    alignment->share = stable->moments.weight / all.weight;
    if (fit == FIT_TILT && !choose_tilt(aligning, &all, error))
        return false;
    Plane plane = alignment->has_tilt ? moments_plane(&stable->moments)
                                      : (Plane){.origin_m = stable->moments.mean_m};
    alignment->move.lift = (Plane){-plane.origin_m, -plane.per_col_m, -plane.per_row_m};

    Notices *notices = &aligning->log->notices;
    if (stable->is_doubtful)
        notices_advise(notices, advice(REMEDY_CHECK_STABLE),
                       "%s: its height is fitted on the %.0f%% of the ground that looks unchanged, "
                       "but so much changed that this may be the wrong ground",
                       aligning->path, 100 * alignment->share);
    return true;
}

static bool rank_block(void *context, const DifferenceBlock *block, Error *error) {
    const Aligning *aligning = context;
    Region region = block->region;
    float *d = malloc(region_samples(region) * sizeof *d);
    if (!d)
        return fail_memory(error);
    memcpy(d, block->d, region_samples(region) * sizeof *d);
    plane_add(&aligning->alignment->move.lift, region, d);
    Pair unmoved = aligning->pair;
    unmoved.shift = (Xy){0};
    const Stable *stable = &aligning->alignment->stable;
    bool ok = stable_rank(stable, region, d, 0, aligning->after, error);
    if (ok)
        ok = difference_read(&unmoved, region, d, error);
    if (ok)
        ok = stable_rank(stable, region, d, stable->middle_m, aligning->before, error);
    free(d);
    return ok;
}

static bool measure_scatter(Aligning *aligning, Error *error) {
    Alignment *alignment = aligning->alignment;
    aligning->before = ranking_create(error);
    aligning->after = ranking_create(error);
    if (!aligning->before || !aligning->after)
        return false;
    DifferenceVisitor visitor = {
        .stage = "Checking the alignment", .visit = rank_block, .context = aligning};
    if (!difference_visit(&aligning->pair, &visitor, &aligning->log->progress, error))
        return false;
    if (!stable_medians(&alignment->before, aligning->alignment->stable.middle_m, aligning->before,
                        error))
        return false;
    return stable_medians(&alignment->after, 0, aligning->after, error);
}

static bool find_stable(Aligning *aligning, Error *error) {
    Stable *stable = &aligning->alignment->stable;
    if (!stable_find(stable, &aligning->tracts, (Xy){0}, error))
        return false;
    if (!stable->is_given || !stable->is_found)
        return true;
    double share;
    if (!stable_trim(stable, &aligning->tracts, &share, error))
        return false;
    if (share >= 0.001)
        notices_add(
            &aligning->log->notices,
            "%s: %.2g%% of the stable ground lies far off the rest, and is left out of the fit",
            aligning->path, 100 * share);
    return true;
}

static bool fit_all(Aligning *aligning, const Candidates *candidates, Fit fit, Error *error) {
    if (fit != FIT_OFFSET && !fit_shift(aligning, candidates, error))
        return false;
    Tracts *tracts = &aligning->tracts;
    if (!tracts_create(tracts, aligning->pair.terrain, *candidates, 0, error))
        return false;
    DifferenceVisitor visitor = {.stage = "Finding stable ground",
                                 .visit = add_block,
                                 .merge = merge_slot,
                                 .context = tracts};
    if (!difference_visit(&aligning->pair, &visitor, &aligning->log->progress, error))
        return false;
    if (!find_stable(aligning, error))
        return false;
    if (!aligning->alignment->stable.is_found) {
        bool is_given = aligning->alignment->stable.is_given;
        notices_advise(&aligning->log->notices, advice(is_given ? REMEDY_NONE : REMEDY_GIVE_STABLE),
                       "%s: is not moved up or down, since %s", aligning->path,
                       is_given ? "the maps share too little of the stable ground"
                                : "too little of the ground looks unchanged");
        return true;
    }
    if (!fit_lift(aligning, fit, error))
        return false;
    return measure_scatter(aligning, error);
}

bool alignment_fit(Alignment *alignment, const Terrain *terrain, int map,
                   const Candidates *candidates, Fit fit, Log *log, Error *error) {
    *alignment = (Alignment){.before = {NAN, NAN}, .after = {NAN, NAN}};
    Aligning aligning = {.alignment = alignment,
                         .pair = {.terrain = terrain, .before = 0, .after = map},
                         .path = terrain->facts[map].path,
                         .log = log};
    bool ok = fit_all(&aligning, candidates, fit, error);
    ranking_free(aligning.before);
    ranking_free(aligning.after);
    tracts_free(&aligning.tracts);
    return ok;
}

void alignment_free(Alignment *alignment) {
    stable_free(&alignment->stable);
    *alignment = (Alignment){0};
}
