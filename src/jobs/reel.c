#include "jobs/reel.h"

#include "base/memory.h"
#include "scene/pilot.h"

// The ground is sounded at each frame, and in a short film between them too, so that the flight is
// much the same at any frame rate.
enum { MAX_FRAMES = 1000000, FEWEST_SOUNDINGS = 4096 };

static bool has_course(const Reel *reel) {
    return reel->options->course.count > 0;
}

static double natural_length_s(const Reel *reel) {
    const Timeline *timeline = &reel->timeline;
    if (has_course(reel))
        return course_seconds(&reel->options->course);
    // One map that is played with no flat plane has nowhere to go, but can still be circled.
    double seconds = timeline_loop_seconds(timeline) / (reel->options->once ? 2 : 1);
    return fmax(seconds, 1 / timeline->speed);
}

// With `once`, the film is the outward half of the loop that leaves out the flat plane.
static void set_timing(Reel *reel, const ViewOptions *view) {
    const FilmOptions *options = reel->options;
    ViewOptions playing = *view;
    playing.view.position = NAN;
    playing.no_flat |= options->once;
    reel->timeline = view_timeline(&playing, reel->terrain);
    reel->plays = options->once || !course_sets_position(&options->course);
    reel->is_loop = !options->once && !has_course(reel);
    reel->length_s = options->duration_s > 0 ? options->duration_s : natural_length_s(reel);
    if (options->once && reel->length_s > 0)
        reel->timeline.speed = (reel->terrain->map_count - 1) / reel->length_s;
    else if (reel->is_loop && options->duration_s > 0)
        reel->timeline.speed *= timeline_loop_seconds(&reel->timeline) / reel->length_s;
}

static double position_at(const Reel *reel, double time_s) {
    if (reel->options->once && time_s >= reel->length_s)
        return reel->terrain->map_count; // even if it shares its date with the map before
    Timeline timeline = reel->timeline;
    timeline_advance(&timeline, time_s);
    return timeline.position;
}

static View unlifted_view(const Reel *reel, double time_s) {
    const FilmOptions *options = reel->options;
    double share = reel->length_s > 0 ? time_s / reel->length_s : 1;
    View view = reel->view;
    if (has_course(reel))
        view = flight_view(&reel->flight, share * course_seconds(&options->course));
    if (reel->plays)
        view.position = position_at(reel, time_s);
    view.time_s = time_s;
    view.change_grows = reel->timeline.is_dated;
    if (options->orbit_deg != 0)
        camera_orbit(&view.camera, radians(options->orbit_deg) * share, 0);
    return view;
}

// Keeping above the ground

static Sounding sound(const Reel *reel, double time_s, bool is_key) {
    View view = unlifted_view(reel, time_s);
    return (Sounding){
        .time_s = time_s, .headroom_m = lift_headroom_m(&view, reel->terrain), .is_key = is_key};
}

// In the film's time. With no course, the view that the user gave is the key at the start, and at
// the end if the film comes back to it. Past the last key it is infinite.
static double key_time_s(const Reel *reel, int key) {
    const Course *course = &reel->options->course;
    if (!has_course(reel) && key == 0)
        return 0;
    if (!has_course(reel))
        return key == 1 && fmod(reel->options->orbit_deg, 360) == 0 ? reel->length_s : INFINITY;
    if (key >= course->count)
        return INFINITY;
    if (course->keys[key].time_s == 0)
        return 0;
    return reel->length_s * (course->keys[key].time_s / course_seconds(course));
}

// Takes them at even steps and at the keys. Returns how many.
static int take_soundings(const Reel *reel, int steps_a_frame, Sounding *soundings) {
    int count = 0, key = 0;
    double time_s = -1;
    for (int step = 0; time_s < reel->length_s; step++) {
        time_s = fmin((double)step / steps_a_frame / reel->options->fps, reel->length_s);
        for (; key_time_s(reel, key) <= time_s + SAME_TIME_S; key++)
            if (count == 0 || key_time_s(reel, key) > soundings[count - 1].time_s)
                soundings[count++] = sound(reel, key_time_s(reel, key), true);
        if (count == 0 || time_s > soundings[count - 1].time_s + SAME_TIME_S)
            soundings[count++] = sound(reel, time_s, false);
    }
    return count;
}

static bool plan_lift(Reel *reel, Error *error) {
    int steps_a_frame = divide_up(FEWEST_SOUNDINGS, reel->frames);
    size_t most =
        area_of(reel->frames + 1, steps_a_frame) + (size_t)reel->options->course.count + 3;
    Sounding *soundings = allocate(most, sizeof *soundings, error);
    if (!soundings)
        return false;
    Box bounds = terrain_bounds(reel->terrain, reel->view.exaggeration);
    LiftRequest request = {.soundings = soundings,
                           .count = take_soundings(reel, steps_a_frame, soundings),
                           .clearance_m = pilot_clearance_m(bounds),
                           .is_loop = reel->is_loop};
    bool ok = terrain_check(reel->terrain, error) && lift_fit(&reel->lift, &request, error);
    free(soundings);
    return ok;
}

bool reel_plan(Reel *reel, const ViewOptions *view, const FilmOptions *options,
               const Terrain *terrain, Error *error) {
    bool orbits = options->orbit_deg != 0;
    *reel =
        (Reel){.options = options, .terrain = terrain, .view = view_resolve(view, terrain, orbits)};
    set_timing(reel, view);
    double frames = fmax(ceil(reel->length_s * options->fps - 1e-6) + !reel->is_loop, 1);
    if (frames > MAX_FRAMES) {
        bool is_by_speed = options->duration_s == 0 && !has_course(reel);
        return fail_usage_advising(error,
                                   advice(is_by_speed ? REMEDY_FEWER_FRAMES : REMEDY_SHORTER_FILM),
                                   "%.0f frames is past the limit of a million", frames);
    }
    reel->frames = (int)frames;
    if (has_course(reel) && !flight_plan(&reel->flight, &options->course, terrain, orbits, error))
        return false;
    return (!orbits && !has_course(reel)) || plan_lift(reel, error);
}

void reel_free(Reel *reel) {
    flight_free(&reel->flight);
    lift_free(&reel->lift);
    *reel = (Reel){0};
}

View reel_view(const Reel *reel, int frame) {
    bool is_end = !reel->is_loop && frame == reel->frames - 1;
    double time_s = is_end ? reel->length_s : frame / reel->options->fps;
    View view = unlifted_view(reel, time_s);
    double lift_m = lift_at(&reel->lift, time_s);
    if (lift_m == 0 || view.camera.ortho_height_m > 0)
        return view;
    // A key's target may be a mere step ahead, and to keep on that would be to look straight down.
    double ahead_m = hypot(view.camera.distance_m, has_course(reel) ? 2 * lift_m : 0);
    camera_raise(&view.camera, lift_m, ahead_m);
    return view;
}
