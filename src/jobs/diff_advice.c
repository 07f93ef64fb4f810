#include "jobs/diff_advice.h"

#include "base/units.h"

// An alignment this close has done its job, though large, clean maps may still show the rest.
static const double ALIGNED_WITHIN_CELLS = 0.05;

// Each map is averaged over its own ground, so beside a void the two means are of different places.
static void notice_reduction(const Terrain *terrain, const Change *change, Notices *notices) {
    bool has_voids = change->void_area_m2 > 0;
    for (int map = 0; map < terrain->map_count; map++)
        has_voids = has_voids || terrain->facts[map].voids > 0;
    notices_advise(notices, advice(REMEDY_REDUCED),
                   "the figures are from a grid reduced to %d x %d by averaging, which %s",
                   terrain->grid.cols, terrain->grid.rows,
                   has_voids ? "both hides and invents change beside these maps' voids, so even "
                               "the net volume may be far off"
                             : "keeps the net volume, but lets loss and gain within a cell cancel, "
                               "and softens the extremes");
}

static void notice_voids(const DiffResult *result, Notices *notices) {
    double most = 0;
    for (const Comparison *step = result->steps; step < result->steps + result->count; step++) {
        most = fmax(most, unmeasured_share(step->change.area_m2, step->change.void_area_m2));
        const MapFacts *facts = step->pair.terrain->facts;
        if (step->change.samples == 0 && !step->pair.base)
            notices_add(notices, "%s: shares no ground with %s, so that step measures nothing",
                        facts[step->pair.after].path, facts[step->pair.before].path);
    }
    if (most > MANY_VOIDS)
        notices_add(notices, "voids hide %s%.0f%% of the area, and any change there is not counted",
                    result->count > 1 ? "up to " : "", 100 * most);
}

static bool is_partly_unseen(const DiffResult *result, int index) {
    for (int step = 0; step <= result->count; step++) {
        const ZoneChange *zone =
            &(step < result->count ? &result->steps[step] : result->whole)->zones[index];
        double missing_m2 = zone->change.void_area_m2 + zone->off_map_area_m2;
        if (zone->change.samples > 0 &&
            unmeasured_share(zone->change.area_m2, missing_m2) > MANY_VOIDS)
            return true;
    }
    return false;
}

static void notice_zones(const DiffResult *result, Notices *notices) {
    const Comparison *whole = result->whole;
    const Toe *toes = whole->pair.base ? whole->pair.base->toes : NULL;
    int partial = 0, without_toe = 0, with_gaps = 0;
    for (int i = 0; i < whole->outlines->count; i++) {
        const ZoneChange *zone = &whole->zones[i];
        partial += is_partly_unseen(result, i);
        if (toes && !toes[i].is_fitted)
            without_toe += zone->change.void_area_m2 > 0;
        else if (toes)
            with_gaps += toes[i].void_share > MANY_VOIDS;
    }
    int zones = whole->outlines->count;
    if (partial > 0)
        notices_add(
            notices,
            "in %d of %d zones more than %.0f%% is void or off the map, and the volumes are "
            "of the rest alone",
            partial, zones, 100 * MANY_VOIDS);
    if (without_toe > 0)
        notices_add(notices,
                    "%d of %d zones have ground along less than half of their border, so they have "
                    "no toe and are not measured",
                    without_toe, zones);
    if (with_gaps > 0)
        notices_add(
            notices,
            "in %d of %d zones the toe is fitted to only part of the border, as the rest is "
            "void or off the map",
            with_gaps, zones);
}

// Its values lie about 0, and the map before is much farther from them than they reach.
static bool looks_like_a_difference(const Comparison *step) {
    const MapFacts *after = &step->pair.terrain->facts[step->pair.after];
    if (after->is_change || after->is_relative || after->min_m == after->max_m)
        return false;
    double span_m = after->max_m - after->min_m;
    bool is_about_zero = after->min_m <= span_m / 10 && after->max_m >= -span_m / 10;
    return is_about_zero && step->change.rmse_m > fmax(after->max_m, -after->min_m);
}

// Returns whether there was one.
static bool notice_differences(const DiffResult *result, Notices *notices) {
    for (const Comparison *step = result->steps; step < result->steps + result->count; step++) {
        if (!looks_like_a_difference(step))
            continue;
        const Terrain *terrain = step->pair.terrain;
        const MapFacts *after = &terrain->facts[step->pair.after];
        notices_advise(notices, advice(REMEDY_IS_CHANGE),
                       "%s: runs only from %s to %s, far from the heights of the map before, so it "
                       "looks like a difference",
                       after->path, length_text(after->min_m).text, length_text(after->max_m).text);
        return true;
    }
    return false;
}

// One notice serves a whole series.
static void notice_misalignment(const Project *project, const DiffResult *result,
                                Notices *notices) {
    bool fits_shift = project->is_aligned && project->request.load.survey.fit != FIT_OFFSET;
    double idle_cells = fits_shift ? ALIGNED_WITHIN_CELLS : 0;
    const Comparison *shifted = NULL, *offset = NULL;
    for (const Comparison *step = result->steps + result->count; step-- > result->steps;) {
        if (project->terrain.facts[step->pair.after].is_change)
            continue;
        shifted = step->shift_cells > idle_cells ? step : shifted;
        offset = step->shows_offset && !step->stable.is_doubtful ? step : offset;
    }
    const MapFacts *facts = project->terrain.facts;
    if (shifted && fits_shift)
        notices_add(notices,
                    "%s: its change follows slope and aspect even after the alignment, so some "
                    "shift against %s remains, and the intervals are wider for it",
                    facts[shifted->pair.after].path, facts[shifted->pair.before].path);
    else if (shifted)
        notices_advise(notices, advice(project->is_aligned ? REMEDY_FIT_SHIFT : REMEDY_ALIGN),
                       "%s: its change follows slope and aspect, as when it is shifted against %s",
                       facts[shifted->pair.after].path, facts[shifted->pair.before].path);
    else if (offset && !project->is_aligned)
        notices_advise(
            notices, advice(offset->stable.is_given ? REMEDY_ALIGN : REMEDY_ALIGN_IF_STABLE),
            "%s: %s lies %s %s than in %s", facts[offset->pair.after].path,
            offset->stable.is_given ? "stable ground" : "ground whose shape is unchanged",
            length_text(fabs(offset->stable.moments.mean_m)).text,
            offset->stable.moments.mean_m > 0 ? "higher" : "lower",
            facts[offset->pair.before].path);
}

void diff_advise(const Project *project, const DiffResult *result, Notices *notices) {
    const Comparison *whole = result->whole;
    if (project->terrain.is_reduced)
        notice_reduction(&project->terrain, &whole->change, notices);
    notice_voids(result, notices);
    notice_zones(result, notices);
    if (!whole->pair.base && !notice_differences(result, notices))
        notice_misalignment(project, result, notices);
}
