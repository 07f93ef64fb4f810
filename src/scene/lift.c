// The flight is cut into cells of a second or two. Each knot between them is as high as the most
// that is needed in the cells on both its sides, so a monotone spline through the knots clears all
// of it. A key that is above the ground pins its knot to 0 instead, and the cells beside it are
// halved until the spline clears them too.
#include "scene/lift.h"

#include "base/memory.h"

static const double LONGEST_CELL_S = 2.5, FEWEST_CELLS = 6;

// Times the need. It leaves the spline room to round a peak, and the camera room over it.
static const double MARGIN = 1.25;

double lift_headroom_m(const View *view, const Terrain *terrain) {
    if (view->camera.ortho_height_m > 0)
        return INFINITY;
    Vec3 eye = view->camera.eye;
    double under_m = terrain_bounds(terrain, view->exaggeration).low.y;
    for (WipeSide side = 0; side < (view_is_wiped(view) ? WIPE_SIDES : 1); side++) {
        View own = view_of_side(view, terrain->map_count, side);
        Surface surface = view_surface(&own, terrain);
        Ground ground;
        if (surface_ground(&surface, eye.x, eye.z, &ground))
            under_m = fmax(under_m, ground.height_m);
    }
    return eye.y - under_m;
}

// Moments are indices of the soundings.
typedef struct {
    const Sounding *soundings;
    int count;
    double clearance_m;
    bool is_loop;
    bool *has_knot;
    int *moments; // of the knots
    Lift *lift;
} Fitting;

static double need_m(const Fitting *fit, int moment) {
    return fmax(fit->clearance_m - fit->soundings[moment].headroom_m, 0);
}

static bool is_pinned(const Fitting *fit, int moment) {
    return fit->soundings[moment].is_key && fit->soundings[moment].headroom_m > 0;
}

// Whether the same lift is needed from one moment to a later one, as in a hold.
static bool is_steady(const Fitting *fit, int from, int to) {
    for (int moment = from; moment < to; moment++)
        if (need_m(fit, moment) != need_m(fit, to))
            return false;
    return need_m(fit, to) > 0;
}

static void cut_evenly(Fitting *fit, int from, int to, double longest_s) {
    double span_s = fit->soundings[to].time_s - fit->soundings[from].time_s;
    int cells = (int)clamp(ceil(span_s / longest_s - 1e-9), 1, to - from);
    for (int cell = 0; cell <= cells; cell++)
        fit->has_knot[from + (int64_t)(to - from) * cell / cells] = true;
}

// Other keys that are under the ground get no knot, as many close ones would trace the ground.
static void cut_cells(Fitting *fit) {
    int last = fit->count - 1;
    double length_s = fit->soundings[last].time_s - fit->soundings[0].time_s;
    double longest_s = fmin(LONGEST_CELL_S, length_s / FEWEST_CELLS);
    int from = 0;
    for (int to = 1; to < last; to++) {
        bool is_by_hold = is_steady(fit, to - 1, to) || is_steady(fit, to, to + 1);
        if (!is_pinned(fit, to) && !(fit->soundings[to].is_key && is_by_hold))
            continue;
        cut_evenly(fit, from, to, longest_s);
        from = to;
    }
    if (last > from)
        cut_evenly(fit, from, last, longest_s);
    fit->has_knot[0] = true;
}

static void raise_knot(Fitting *fit, int knot, double height_m) {
    Knot *raised = &fit->lift->knots[knot];
    if (!is_pinned(fit, fit->moments[knot]))
        raised->value = fmax(raised->value, height_m);
}

// The lift stays level through a hold, and ends a loop where it began.
static void level_knots(Fitting *fit) {
    const Knot *knots = fit->lift->knots;
    int last = fit->lift->count - 1;
    if (fit->is_loop)
        raise_knot(fit, 0, knots[last].value);
    for (int knot = 0; knot < last; knot++)
        if (is_steady(fit, fit->moments[knot], fit->moments[knot + 1]))
            raise_knot(fit, knot + 1, knots[knot].value);
    for (int knot = last; knot > 0; knot--)
        if (is_steady(fit, fit->moments[knot - 1], fit->moments[knot]))
            raise_knot(fit, knot - 1, knots[knot].value);
    if (fit->is_loop) {
        raise_knot(fit, last, knots[0].value);
        raise_knot(fit, 0, knots[last].value);
    }
}

static void place_knots(Fitting *fit) {
    Lift *lift = fit->lift;
    lift->count = 0;
    double most_m = 0; // in the cell so far
    for (int moment = 0; moment < fit->count; moment++) {
        most_m = fmax(most_m, need_m(fit, moment));
        if (!fit->has_knot[moment])
            continue;
        int knot = lift->count++;
        fit->moments[knot] = moment;
        lift->knots[knot] = (Knot){.time = fit->soundings[moment].time_s};
        raise_knot(fit, knot, MARGIN * most_m);
        raise_knot(fit, max_int(knot - 1, 0), MARGIN * most_m);
        most_m = need_m(fit, moment);
    }
    level_knots(fit);
}

static Cubic cubic_of_cell(const Lift *lift, int cell) {
    Knot knots[4];
    for (int i = 0; i < 4; i++) {
        int knot = cell - 1 + i;
        knots[i] = knot >= 0 && knot < lift->count ? lift->knots[knot] : (Knot){.value = NAN};
    }
    return spline_cubic(knots);
}

static bool clears_cell(const Fitting *fit, int cell) {
    Cubic cubic = cubic_of_cell(fit->lift, cell);
    for (int moment = fit->moments[cell] + 1; moment < fit->moments[cell + 1]; moment++)
        if (fmax(cubic_value(cubic, fit->soundings[moment].time_s), 0) < need_m(fit, moment))
            return false;
    return true;
}

// Returns whether there were any.
static bool halve_failing_cells(Fitting *fit) {
    bool has_halved = false;
    for (int cell = 0; cell + 1 < fit->lift->count; cell++) {
        if (clears_cell(fit, cell))
            continue;
        fit->has_knot[(fit->moments[cell] + fit->moments[cell + 1]) / 2] = true;
        has_halved = true;
    }
    return has_halved;
}

static void fit_knots(Fitting *fit) {
    cut_cells(fit);
    do
        place_knots(fit);
    while (halve_failing_cells(fit));
    for (int knot = 0; knot < fit->lift->count; knot++)
        fit->lift->highest_m = fmax(fit->lift->highest_m, fit->lift->knots[knot].value);
}

bool lift_fit(Lift *lift, const LiftRequest *request, Error *error) {
    *lift = (Lift){0};
    Fitting fit = {.soundings = request->soundings,
                   .count = request->count,
                   .clearance_m = request->clearance_m,
                   .is_loop = request->is_loop,
                   .lift = lift};
    for (int moment = 0; moment < fit.count; moment++)
        if (is_pinned(&fit, moment))
            fit.clearance_m = fmin(fit.clearance_m, fit.soundings[moment].headroom_m / 2);
    int first = 0;
    while (first < fit.count && need_m(&fit, first) == 0)
        first++;
    if (first >= fit.count)
        return true;
    lift->first_s = fit.soundings[first].time_s;

    size_t count = (size_t)fit.count;
    lift->knots = allocate(count, sizeof *lift->knots, error);
    fit.has_knot = allocate(count, sizeof *fit.has_knot, error);
    fit.moments = allocate(count, sizeof *fit.moments, error);
    bool ok = lift->knots && fit.has_knot && fit.moments;
    if (ok)
        fit_knots(&fit);
    free(fit.has_knot);
    free(fit.moments);
    return ok;
}

void lift_free(Lift *lift) {
    free(lift->knots);
    *lift = (Lift){0};
}

double lift_at(const Lift *lift, double time_s) {
    if (lift->count == 0)
        return 0;
    int cell = spline_find(lift->knots, sizeof *lift->knots, lift->count, time_s);
    if (cell == lift->count - 1 || time_s <= lift->knots[cell].time)
        return lift->knots[cell].value;
    return fmax(cubic_value(cubic_of_cell(lift, cell), time_s), 0);
}
