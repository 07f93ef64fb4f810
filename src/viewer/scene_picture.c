// The window's picture of the scene, under the overlay. It is drawn only when it would differ, so
// the overlay can change over it for next to nothing. With no GPU it has three states: moving, at
// the pace's resolution; at rest, at the full one; and refined, as `render` draws it.
#include "viewer/overlay/overlay.h"

// A drag comes as a string of single changes, so it rests only after this long without one.
static const double REST_S = 0.2;

// A band of the refinement takes about this long, being so many times dearer than a live frame.
static const double BAND_S = 0.05, REFINED_COST = 4;
enum { FEWEST_BAND_ROWS = 32 };

// Shaders are compiled ahead between moving frames, unless one takes this long. Then the driver's
// cache is cold, and the rest wait until the user has done nothing for a while.
static const double SLOW_COMPILE_S = 0.08, UNATTENDED_S = 5;

static const double WORKER_POLL_S = 0.01;

static bool has_changed(const Viewer *viewer) {
    const ScenePicture *picture = &viewer->picture;
    return !picture->is_current || !view_same(&viewer->visit.view, &picture->view) ||
           renderer_facts(viewer->renderer).reads_time;
}

static bool is_resting(const ScenePicture *picture) {
    return glfwGetTime() > picture->changed_s + REST_S;
}

bool scene_picture_wants_frame(const Viewer *viewer) {
    if (viewer->picture.share < 1 && is_resting(&viewer->picture))
        return true;
    return renderer_facts(viewer->renderer).is_settling &&
           !renderer_awaits_worker(viewer->renderer);
}

static bool draw_scene(Viewer *viewer, bool is_moving, Error *error) {
    ScenePicture *picture = &viewer->picture;
    View view = viewer->visit.view;
    picture->view = view;
    picture->is_refined = !renderer_is_software();
    picture->is_current = false;
    picture->share = is_moving ? pace_share(&picture->pace) : 1;
    if (is_moving)
        view.size = pace_size(&picture->pace, view.size);
    if (!renderer_draw(viewer->renderer, &view, &viewer->quality, error))
        return false;
    picture->is_current = true;
    return true;
}

// A swap may wait for the screen, so it counts for no more than it has lately taken at its
// quickest.
static void time_scene(Viewer *viewer, bool is_moving, double drawing_s, double swap_s) {
    ScenePicture *picture = &viewer->picture;
    picture->swap_s = picture->swap_s > 0 ? fmin(swap_s, 1.05 * picture->swap_s) : swap_s;
    picture->full_frame_s = drawing_s / (picture->share * picture->share);
    if (!is_moving)
        return;
    if (renderer_is_software())
        pace_record(&picture->pace, drawing_s + picture->swap_s);
    double seconds = drawing_s + swap_s;
    bool is_stale = viewer->frame_seconds == 0 || viewer->frame_seconds > 2 * seconds;
    viewer->frame_seconds = is_stale ? seconds : lerp(viewer->frame_seconds, seconds, 0.1);
}

bool scene_picture_show(Viewer *viewer, double start_s, Error *error) {
    ScenePicture *picture = &viewer->picture;
    bool is_new = has_changed(viewer);
    bool is_moving = is_new || !is_resting(picture);
    bool draws_scene = is_new || scene_picture_wants_frame(viewer);
    if (draws_scene && !draw_scene(viewer, is_moving, error))
        return false;
    Size size = viewer->visit.view.size;
    hud_draw(viewer);
    renderer_present(viewer->renderer, size);
    if (!renderer_draw_canvas(viewer->renderer, &viewer->canvas, size, error))
        return false;
    if (renderer_is_software() && !renderer_wait(error))
        return false;
    double drawn_s = glfwGetTime();
    glfwSwapBuffers(viewer->window);
    if (draws_scene)
        time_scene(viewer, is_moving, drawn_s - start_s, glfwGetTime() - drawn_s);
    if (is_new)
        picture->changed_s = glfwGetTime();
    return true;
}

static bool refine(Viewer *viewer, Error *error) {
    ScenePicture *picture = &viewer->picture;
    int height = picture->view.size.height;
    double rows = height * BAND_S / (REFINED_COST * fmax(picture->full_frame_s, 1e-4));
    if (renderer_refine(viewer->renderer,
                        (int)clamp(rows, FEWEST_BAND_ROWS, height + FEWEST_BAND_ROWS),
                        &picture->is_refined, error)) {
        viewer->needs_frame |= picture->is_refined;
        return true;
    }
    picture->is_refined = true; // as far as it will be
    return error->kind == ERROR_MEMORY || error->kind == ERROR_GPU_MEMORY;
}

static void rehearse(Viewer *viewer) {
    double start_s = glfwGetTime();
    renderer_rehearse(viewer->renderer);
    viewer->picture.compiles_slowly |= glfwGetTime() - start_s > SLOW_COMPILE_S;
}

bool scene_picture_improve(Viewer *viewer, bool has_drawn, double *idle_s, Error *error) {
    ScenePicture *picture = &viewer->picture;
    *idle_s = INFINITY;
    if (!picture->is_current)
        return true;
    if (loading_is_busy(viewer) || viewer->screenshot.context) { // which need the cores
        *idle_s = scene_picture_wants_frame(viewer) ? 0 : INFINITY;
        return true;
    }
    bool is_rehearsed = renderer_is_rehearsed(viewer->renderer);
    if (has_drawn && !is_rehearsed && !picture->compiles_slowly)
        rehearse(viewer);
    if (has_drawn || scene_picture_wants_frame(viewer)) {
        *idle_s = 0;
        return true;
    }
    double now_s = glfwGetTime();
    if (renderer_facts(viewer->renderer).is_settling) {
        *idle_s = WORKER_POLL_S;
    } else if (!picture->is_refined) {
        *idle_s = fmax(picture->changed_s + REST_S - now_s, 0);
        if (*idle_s == 0)
            return refine(viewer, error);
    } else if (!is_rehearsed) {
        *idle_s =
            picture->compiles_slowly ? fmax(viewer->last_draw_s + UNATTENDED_S - now_s, 0) : 0;
        if (*idle_s == 0)
            rehearse(viewer);
    }
    return true;
}
