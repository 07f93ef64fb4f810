#include "scene/flight.h"

#include "base/memory.h"
#include "scene/spline.h"

bool flight_plan(Flight *flight, const Course *course, const Terrain *terrain, bool all_round,
                 Error *error) {
    *flight = (Flight){.terrain = terrain,
                       .course = course,
                       .timeline = view_timeline(&course->keys[0].options, terrain),
                       .views = allocate((size_t)course->count, sizeof(View), error),
                       .dolly = {.keys = allocate((size_t)course->count, sizeof(DollyKey), error),
                                 .count = course->count}};
    if (!flight->views || !flight->dolly.keys)
        return false;
    for (int key = 0; key < course->count; key++) {
        flight->views[key] = view_resolve(&course->keys[key].options, terrain, all_round);
        flight->dolly.keys[key] =
            (DollyKey){.time_s = course->keys[key].time_s, .camera = flight->views[key].camera};
    }
    dolly_prepare(&flight->dolly);
    return true;
}

void flight_free(Flight *flight) {
    free(flight->views);
    free(flight->dolly.keys);
    *flight = (Flight){0};
}

static double *number_in(View *view, const Channel *channel) {
    return (double *)((char *)view + channel->offset);
}

// Of the leg's two keys, and of one more on each side. Where the number is off there is none.
static void find_knots(const Flight *flight, const Channel *channel, int leg, Knot knots[4]) {
    for (int i = 0; i < 4; i++) {
        int key = leg - 1 + i;
        knots[i] = (Knot){.value = NAN};
        if (key < 0 || key >= flight->course->count)
            continue;
        double value = *number_in(&flight->views[key], channel);
        if (!isfinite(value) || value < channel->least)
            continue;
        if (channel->is_azimuth && i > 0 && !isnan(knots[i - 1].value))
            value = knots[i - 1].value + remainder(value - knots[i - 1].value, 360);
        knots[i] = (Knot){.time = flight->course->keys[key].time_s, .value = value};
    }
}

// It is the date that passes smoothly, and it is not eased at the ends of the flight, so that
// between two keys alone it runs evenly.
static double dated_position(const Timeline *timeline, Knot knots[4], double time_s) {
    double from = knots[1].value, to = knots[2].value;
    for (int i = 0; i < 4; i++)
        if (!isnan(knots[i].value))
            knots[i].value = timeline_time(timeline, knots[i].value);
    Cubic cubic = spline_cubic(knots);
    double even = (cubic.to.value - cubic.from.value) / (cubic.to.time - cubic.from.time);
    if (isnan(knots[0].value))
        cubic.from_slope = even;
    if (isnan(knots[3].value))
        cubic.to_slope = even;
    if (even == 0) // a hold, or maps that share a date
        return from;
    return clamp(timeline_position(timeline, cubic_value(cubic, time_s)), fmin(from, to),
                 fmax(from, to));
}

static void glide(const Flight *flight, const Channel *channel, int leg, double time_s,
                  View *view) {
    Knot knots[4];
    find_knots(flight, channel, leg, knots);
    double from = knots[1].value, to = knots[2].value;
    if (isnan(from) || isnan(to) || from == to)
        return;
    double *number = number_in(view, channel);
    if (number == &view->position && flight->timeline.is_dated)
        *number = dated_position(&flight->timeline, knots, time_s);
    else // only rounding could take it past a key, but a position must not leave the timeline
        *number = clamp(cubic_value(spline_cubic(knots), time_s), fmin(from, to), fmax(from, to));
}

static bool is_from_top(const Flight *flight, int key) {
    return flight->views[key].camera.ortho_height_m > 0;
}

View flight_view(const Flight *flight, double time_s) {
    const Course *course = flight->course;
    int leg = spline_find(course->keys, sizeof *course->keys, course->count, time_s + SAME_TIME_S);
    View view = flight->views[leg];
    if (leg == course->count - 1 || time_s <= course->keys[leg].time_s + SAME_TIME_S)
        return view;
    for (int i = 0; i < course->channel_count; i++)
        glide(flight, &course->channels[i], leg, time_s, &view);

    double fov_deg = view.camera.fov_deg;
    view.camera = dolly_camera(&flight->dolly, leg, time_s);
    view.camera.fov_deg = fov_deg;
    if (is_from_top(flight, leg) && is_from_top(flight, leg + 1)) {
        double top_m = terrain_bounds(flight->terrain, view.exaggeration).high.y;
        view.camera.eye.y = top_m + view.camera.distance_m;
        view.camera = camera_above(view.camera.eye, top_m, fov_deg);
    }
    return view;
}
