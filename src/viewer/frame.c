// One turn of the main loop: take in what the workers have done, move, and draw.
#include "base/memory.h"
#include "viewer/overlay/overlay.h"

static const double HIDDEN_S = 0.5;       // how long the window waits for something to show
static const double LONGEST_STEP_S = 0.5; // more is a stall, such as a hidden window on Wayland
static const double TAP_S = 0.02;         // the step after a rest, so that a tap moves a little
static const double PROGRESS_S = 0.4;     // between frames that are drawn only for their progress
static const double WORKER_POLL_S = 0.002;
static const double QUICK_MEASURE_S = 0.02;

// A large map is read for as long as it is on show, so its file may change or go at any time. That
// is said once, and the reload that follows usually mends it.
static void tell_fault(Viewer *viewer, const Error *fault) {
    if (!viewer->has_told_fault)
        viewer_tell_error(viewer, fault, true);
    viewer->has_told_fault = true;
}

static void measure(Viewer *viewer) {
    Measurer *measurer = &viewer->measurer;
    Visit *visit = &viewer->visit;
    const Terrain *terrain = &visit->project->terrain;
    bool was_awaited = hud_awaits_figures(viewer);
    bool was_served = measurer_has_served(measurer, &visit->view, terrain);
    bool was_busy = measurer_is_busy(measurer);
    if (loading_is_busy(viewer) || !ruler_is_settled(viewer))
        measurer_cancel(measurer);
    else
        measurer_pursue(measurer, visit->project, &visit->view, viewer->pin.is_sought);
    if (!was_served && !was_busy &&
        measurer_is_busy(measurer)) // so that small maps never flash in other colours
        task_wait(&measurer->task, QUICK_MEASURE_S);
    Error fault;
    bool has_news;
    if (!measurer_collect(measurer, &has_news, &fault))
        tell_fault(viewer, &fault);
    if (has_news && (was_awaited || !was_served))
        viewer->needs_frame = true;
    measurer_fill_view(measurer, &visit->view, terrain);
    pin_update(viewer);
}

// Ground that cannot be read passes for a hole, from which a walker would search the whole map for
// a place to stand. So the ground underfoot is checked first, with any that was read since.
static void check_ground(Viewer *viewer) {
    Visit *visit = &viewer->visit;
    Surface surface = view_surface(&visit->view, &visit->project->terrain);
    Ground ground;
    bool is_over_ground =
        surface_ground(&surface, visit->view.camera.eye.x, visit->view.camera.eye.z, &ground);
    Error fault;
    if (terrain_check(surface.terrain, &fault))
        return;
    tell_fault(viewer, &fault);
    if (!is_over_ground)
        visit->walking = false;
}

// Returns whether anything moves on by itself.
static bool move(Viewer *viewer, double seconds) {
    Visit *visit = &viewer->visit;
    bool is_steered = keys_apply_held(viewer, seconds);
    is_steered |= glide_advance(&visit->glide, &visit->view.camera, seconds);
    timeline_advance(&visit->timeline, seconds);
    visit->view.position = visit->timeline.position;
    check_ground(viewer);
    Pilot pilot = visit_pilot(visit);
    pilot_settle(&pilot);
    visit->view.time_s += seconds;
    return is_steered || visit->timeline.playing || renderer_facts(viewer->renderer).reads_time;
}

static bool draw(Viewer *viewer, Error *error) {
    viewer->needs_frame = false;
    viewer->last_draw_s = glfwGetTime();
    if (!viewer->visit.project)
        return card_show(viewer, error);
    if (scene_picture_show(viewer, viewer->last_update_s, error)) {
        viewer->has_drawn = true;
        viewer->failed_frames = 0;
        if (!view_is_wiped(&viewer->visit.view) &&
            !renderer_prefetch(viewer->renderer, timeline_next_map(&viewer->visit.timeline), error))
            tell_fault(viewer, error);
        return true;
    }
    if (!viewer->has_drawn)
        return false;
    // The next frame may do without what is lost. If it cannot, the message is shown alone.
    tell_fault(viewer, error);
    viewer->picture.is_current = false;
    viewer->failed_frames = min_int(viewer->failed_frames + 1, 2);
    viewer->needs_frame = viewer->failed_frames == 1;
    return viewer->needs_frame || card_show(viewer, error);
}

// Takes the picture's size from the window. False if it is hidden or minimised.
static bool look_at_window(Viewer *viewer, double now_s) {
    if (!viewer->is_shown) {
        if (!viewer->visit.project && !viewer->loading.is_stranded && now_s < HIDDEN_S)
            return false;
        glfwShowWindow(viewer->window);
        viewer->is_shown = true;
        viewer->needs_frame = true;
    }
    Size size;
    glfwGetFramebufferSize(viewer->window, &size.width, &size.height);
    if (size.width <= 0 || size.height <= 0 || glfwGetWindowAttrib(viewer->window, GLFW_ICONIFIED))
        return false;
    bool is_resized = !size_same(size, viewer->visit.view.size);
    viewer->visit.view.size = size;
    if (is_resized && viewer->visit.project && viewer_is_page(viewer)) // as when a phone is turned
        visit_refit(&viewer->visit);
    return true;
}

static double take_time_step(Viewer *viewer, double now_s) {
    double step_s = viewer->was_idle ? fmin(viewer->frame_seconds, TAP_S)
                                     : fmin(now_s - viewer->last_update_s, LONGEST_STEP_S);
    viewer->last_update_s = now_s;
    return step_s;
}

// Returns whether anything moves on by itself.
static bool update_visit(Viewer *viewer, double seconds) {
    bool is_moving = move(viewer, seconds);
    ruler_update(viewer);
    measure(viewer);
    shaders_update(viewer);
    screenshot_update(viewer);
    if (viewer->wants_scene_saved)
        scene_save(viewer);
    if (viewer->wants_view_printed) {
        Options options = settings_on_show(viewer);
        viewer->voice->print_view(&options);
        viewer->wants_view_printed = false;
    }
    return is_moving;
}

// Whether a part of the overlay has been due to come or go since the last frame.
static bool overlay_has_aged(const Viewer *viewer, double now_s) {
    double tip_s = mouse_hotspot(viewer) ? viewer->mouse.tip_s : 0;
    const double moments_s[] = {viewer->flash_until_s, viewer->pin.until_s, tip_s};
    for (int i = 0; i < COUNT_OF(moments_s); i++)
        if (moments_s[i] > viewer->last_draw_s && moments_s[i] <= now_s)
            return true;
    return false;
}

static double time_to_spare(const Viewer *viewer, bool wants_frame) {
    bool has_reader = measurer_is_busy(&viewer->measurer) || viewer->screenshot.context;
    if (viewer->loading.incoming && !has_reader)
        return 0;
    if (wants_frame && viewer->failed_frames < 2)
        return 0;
    if (!viewer->is_shown)
        return WORKER_POLL_S;
    bool has_work = loading_is_busy(viewer) || viewer->loading.opening.is_started || has_reader ||
                    hud_awaits_figures(viewer);
    return has_work ? 10 * WORKER_POLL_S : WATCH_INTERVAL_S;
}

// Returns how long until there is more to do.
static double improve(Viewer *viewer, bool has_drawn) {
    double idle_s;
    Error fault;
    if (!scene_picture_improve(viewer, has_drawn, &idle_s, &fault))
        tell_fault(viewer, &fault);
    return idle_s;
}

bool viewer_frame(Viewer *viewer, double *idle_s, Error *error) {
    files_update(viewer);
    if (!loading_update(viewer, error))
        return false;
    double now_s = glfwGetTime();
    bool is_visible = look_at_window(viewer, now_s);
    double step_s = take_time_step(viewer, now_s);
    bool is_moving = false;
    if (viewer->visit.project)
        is_moving = update_visit(viewer, is_visible ? step_s : 0);

    if (messages_expire(&viewer->messages, now_s) || overlay_has_aged(viewer, now_s))
        viewer->needs_frame = true;
    bool shows_progress = loading_is_busy(viewer) || hud_awaits_figures(viewer);
    if (shows_progress && now_s >= viewer->next_progress_s) {
        viewer->next_progress_s = now_s + PROGRESS_S;
        viewer->needs_frame = true;
    }
    if (viewer->visit.project && viewer->picture.is_current && scene_picture_wants_frame(viewer))
        viewer->needs_frame = true;
    bool should_draw = is_visible && (is_moving || viewer->needs_frame);
    if (should_draw && !draw(viewer, error))
        return false;

    *idle_s = time_to_spare(viewer, is_visible && (is_moving || viewer->needs_frame));
    viewer->was_idle = *idle_s > 0;
    if (is_visible && viewer->visit.project)
        *idle_s = fmin(*idle_s, improve(viewer, should_draw));
    return true;
}
