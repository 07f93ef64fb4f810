// It goes by the clock and not by frames, so that the workers have the time that they have in the
// window. The morph plays throughout, so that no frame is cheaper for standing still.
#include "jobs/tour.h"

#include "base/memory.h"
#include "jobs/opening.h"
#include "platform/system.h"

typedef struct {
    TourStart on; // whose view moves
    Timeline timeline;
    Leg leg;
    double last_s; // when the last frame ended
    double *frames_ms;
    size_t count, capacity;
    TourTimings *timings;
    Error *error;
} Tour;

// A frame's time runs from the end of the one before, so it counts all that was done between them.
static bool draw_frame(Tour *tour) {
    Renderer *renderer = tour->on.renderer;
    tour->on.view.position = tour->timeline.position;
    if (!renderer_draw(renderer, &tour->on.view, &tour->on.quality, tour->error))
        return false;
    if (!renderer_wait(tour->error))
        return false;
    if (!renderer_prefetch(renderer, timeline_next_map(&tour->timeline), tour->error))
        return false;
    renderer_rehearse(renderer);
    double now_s = system_seconds(), ms = 1000 * (now_s - tour->last_s);
    timeline_advance(&tour->timeline, now_s - tour->last_s);
    tour->last_s = now_s;
    // It does not go back to the plane, whose frames are cheap.
    tour->timeline.no_flat |= tour->timeline.map_count > 1 && tour->timeline.position >= 1;
    double *worst_ms = &tour->timings->worst_ms[tour->leg];
    *worst_ms = fmax(*worst_ms, ms);
    if (tour->leg == LEG_MODES)
        return true;
    if (!reserve(&tour->frames_ms, &tour->capacity, tour->count + 1, sizeof ms, tour->error))
        return false;
    tour->frames_ms[tour->count++] = ms;
    return true;
}

// For the time of so many positions, while the sun turns so far.
static bool play(Tour *tour, double positions, double turn_deg) {
    double start_s = system_seconds(), seconds = positions / tour->on.speed;
    double first_deg = tour->on.view.sun_deg[0];
    do {
        double share = (system_seconds() - start_s) / seconds;
        tour->on.view.sun_deg[0] = fmod(first_deg + turn_deg * share, 360);
        if (!draw_frame(tour))
            return false;
    } while (system_seconds() < start_s + seconds);
    tour->on.view.sun_deg[0] = first_deg;
    return true;
}

static bool cross_maps(Tour *tour) {
    return play(tour, min_int(tour->timeline.map_count, 3) - 0.5, 0);
}

static bool turn_sun(Tour *tour) {
    return play(tour, 1, 360);
}

static bool change_modes(Tour *tour) {
    Mode *mode = &tour->on.view.mode;
    for (int i = 0; i < MODE_COUNT; i++) {
        *mode = (Mode)((*mode + 1) % MODE_COUNT);
        if (mode_suits(*mode, tour->timeline.map_count) && !play(tour, 1.0 / MODE_COUNT, 0))
            return false;
    }
    return true;
}

static Project *open_again(Tour *tour) {
    Log log = {0};
    Opening opening;
    if (!opening_start(&opening, tour->on.request, OPEN_BEHIND, &log, tour->error))
        return NULL;
    bool ok = true;
    while (ok && !opening_is_done(&opening))
        ok = draw_frame(tour);
    Error cause;
    Project *project = opening_finish(&opening, ok ? tour->error : &cause);
    notices_free(&log.notices); // they have been told
    if (ok)
        return project;
    project_close(project);
    return NULL;
}

static bool turn_to(Tour *tour, const Project *project) {
    for (;;) {
        bool is_done;
        if (!renderer_change(tour->on.renderer, &project->scenery, &tour->on.view,
                             &tour->on.quality, &is_done, tour->error))
            return false;
        if (is_done)
            return true;
        if (!draw_frame(tour))
            return false;
    }
}

static bool reload(Tour *tour) {
    Project *project = open_again(tour);
    if (!project)
        return false;
    if (!turn_to(tour, project)) {
        renderer_cancel_change(tour->on.renderer);
        project_close(project);
        return false;
    }
    project_close(*tour->on.project);
    *tour->on.project = project;
    return play(tour, 0.25, 0);
}

static bool go_round(Tour *tour) {
    static bool (*const legs[LEG_COUNT])(Tour *) = {[LEG_MAPS] = cross_maps,
                                                    [LEG_SUN] = turn_sun,
                                                    [LEG_MODES] = change_modes,
                                                    [LEG_RELOAD] = reload};
    for (tour->leg = 0; tour->leg < LEG_COUNT; tour->leg++)
        if (!legs[tour->leg](tour))
            return false;
    tour->timings->ordinary_ms = median_of(tour->frames_ms, (int)tour->count);
    return true;
}

bool tour_run(const TourStart *start, TourTimings *timings, Error *error) {
    *timings = (TourTimings){0};
    Tour tour = {.on = *start,
                 .timeline = {.map_count = (*start->project)->terrain.map_count,
                              .playing = true,
                              .speed = start->speed,
                              .position = start->view.position},
                 .last_s = system_seconds(),
                 .timings = timings,
                 .error = error};
    bool ok = go_round(&tour);
    free(tour.frames_ms);
    return ok;
}
