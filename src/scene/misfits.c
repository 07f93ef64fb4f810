#include "scene/misfits.h"

#include "scene/land.h"

// Colours that cover less than this share of the ground's heights leave it nearly plain.
static const double LEAST_COVERED = 0.25;

static void notice_island(const Scenery *scenery, const View *view, Notices *notices) {
    const Materials *materials = scenery->materials;
    bool shows_own_sea = materials->drapes.count > 0 || materials->ramp.count > 0;
    bool has_air = styles[view->style].atmosphere.air > 0;
    if (has_air && !shows_own_sea && isnan(view->water_m) && !isnan(scenery->rim.sea_m))
        notices_advise(notices, advice_about(REMEDY_ISLAND, "%.7g", scenery->rim.sea_m),
                       "%s: looks like an island", scenery->terrain->facts[0].path);
}

static void notice_level(const Terrain *terrain, const char *name, double level_m,
                         Notices *notices) {
    notices_advise(notices, advice(REMEDY_TRUE_METRES),
                   "the %s is at %g m, but the ground runs from %g to %g m", name, level_m,
                   terrain->lowest_ground_m, terrain->top_m);
}

static void notice_range(const Terrain *terrain, const char *name, double low_m, double high_m,
                         Notices *notices) {
    double covered_m = fmin(high_m, terrain->top_m) - fmax(low_m, terrain->lowest_ground_m);
    if (low_m < high_m && covered_m < LEAST_COVERED * (terrain->top_m - terrain->lowest_ground_m))
        notices_advise(notices, advice(REMEDY_TRUE_METRES),
                       "the %s runs from %g to %g m, but the ground from %g to %g m", name, low_m,
                       high_m, terrain->lowest_ground_m, terrain->top_m);
}

static void notice_ramp(const Terrain *terrain, const Land *land, Notices *notices) {
    double low_m = INFINITY, high_m = -INFINITY;
    for (size_t i = 0; i < land->ramp->count; i++) {
        double stop_m = ramp_stop_m(&land->ramp->stops[i], land->low_m, land->low_m + land->span_m);
        low_m = fmin(low_m, stop_m);
        high_m = fmax(high_m, stop_m);
    }
    notice_range(terrain, "ramp", low_m, high_m, notices);
}

void misfits_tell(const Scenery *scenery, const View *view, Notices *notices) {
    if (!modes[view->mode].is_landscape)
        return;
    const Terrain *terrain = scenery->terrain;
    notice_island(scenery, view, notices);

    // A sea may be stored as voids, or as the lowest ground, to within its rounding.
    bool is_dry = view->water_m < terrain->lowest_ground_m - 1e-6 * fabs(view->water_m) &&
                  view->water_m < scenery->rim.lowest_m;
    if (is_dry || view->water_m > terrain->top_m)
        notice_level(terrain, "water", view->water_m, notices);
    if (isfinite(view->snow_m) && view->snow_m > terrain->top_m)
        notice_level(terrain, "snow line", view->snow_m, notices);

    Land land = land_of(view, terrain, scenery->materials);
    if (land.ramp)
        notice_ramp(terrain, &land, notices);
    else if (!isnan(view->span_m[0]))
        notice_range(terrain, "span", view->span_m[0], view->span_m[1], notices);
}
