#include "jobs/render.h"

#include "render/context/headless.h"
#include "scene/frustum.h"
#include "scene/misfits.h"
#include "scene/pilot.h"

// Adds a notice if the camera stands where its picture will look like a fault, and says if it did.
static bool notice_camera(const Terrain *terrain, const View *view, bool is_lifted,
                          Notices *notices) {
    Surface surface = view_surface(view, terrain);
    Box bounds = terrain_bounds(terrain, view->exaggeration);
    Frustum frustum = frustum_of(&view->camera, view->size);
    Vec3 eye = view->camera.eye;
    Ground ground;
    if (frustum.is_orthographic && eye.y <= bounds.high.y)
        notices_advise(notices, advice_about(REMEDY_EYE_TOO_LOW, "%.7g", bounds.high.y),
                       "a view from the top must be from above the summit");
    else if (!is_lifted && surface_ground(&surface, eye.x, eye.z, &ground) &&
             eye.y < ground.height_m)
        notices_advise(notices, advice_about(REMEDY_EYE_TOO_LOW, "%.7g", ground.height_m),
                       "the camera is under the ground");
    else if (frustum_distance_outside(&frustum, bounds) > 0)
        notices_advise(notices, advice(REMEDY_CAMERA_AXES), "the terrain is out of view");
    else
        return false;
    return true;
}

// The user did not choose where a turn ends, so there the camera is kept out of the ground.
static void orbit_still(View *view, const Terrain *terrain, double orbit_deg, Notices *notices) {
    camera_orbit(&view->camera, radians(orbit_deg), 0);
    double headroom_m = lift_headroom_m(view, terrain);
    if (headroom_m > 0)
        return;
    double lift_m = pilot_clearance_m(terrain_bounds(terrain, view->exaggeration)) - headroom_m;
    camera_raise(&view->camera, lift_m, view->camera.distance_m);
    notices_advise(notices, advice(REMEDY_HIGHER_FLIGHT),
                   "the camera would be under the ground, so it is lifted by %.4g m", lift_m);
}

static void notice_keys(const Flight *flight, Notices *notices) {
    for (int key = 0; key < flight->course->count; key++) {
        Notices found = {0};
        bool has_fault = notice_camera(flight->terrain, &flight->views[key], true, &found);
        char name[64];
        snprintf(name, sizeof name, "the key at %.10g s", flight->course->keys[key].time_s);
        notices_add_all(notices, name, &found);
        notices_free(&found);
        if (has_fault)
            return;
    }
}

bool render_plan(Rendering *rendering, const Terrain *terrain, const RenderOptions *options,
                 Notices *notices, Error *error) {
    bool orbits = options->film.orbit_deg != 0;
    *rendering =
        (Rendering){.options = options, .still = view_resolve(&options->view, terrain, orbits)};
    if (!path_is_film(options->path)) {
        if (orbits)
            orbit_still(&rendering->still, terrain, options->film.orbit_deg, notices);
        notice_camera(terrain, &rendering->still, orbits, notices);
        return true;
    }
    Film *film = &rendering->film;
    *film = (Film){.path = options->path, .view = options->view, .options = options->film};
    if (!film_plan(film, terrain, notices, error))
        return false;
    if (options->film.course.count > 0)
        notice_keys(&film->reel.flight, notices);
    else
        notice_camera(terrain, &rendering->still, orbits, notices);
    return true;
}

void render_free(Rendering *rendering) {
    film_free(&rendering->film);
}

static bool write_still(Project *project, Painter *painter, const Rendering *rendering,
                        Outputs *outputs, Log *log, Error *error) {
    const RenderOptions *options = rendering->options;
    View view = rendering->still;
    if (!project_measure_view(project, &view, false, &log->progress, error))
        return false;
    progress_begin(painter->progress, "Rendering");
    painter->share = options->depth_path ? 0.5 : 1;
    if (!still_write(painter, &view, options->path, outputs, error))
        return false;
    if (!options->depth_path)
        return true;
    return still_write_depth(painter, &view, options->depth_path, outputs, error);
}

// Zero is closed.
typedef struct {
    Headless headless;
    Renderer *renderer;
    Canvas canvas;
} Offscreen;

static bool offscreen_open(Offscreen *offscreen, Project *project, Log *log, Error *error) {
    if (!headless_open(&offscreen->headless, error))
        return false;
    if (!project_prepare(project, log, error))
        return false;
    offscreen->renderer = renderer_create(&project->scenery, error);
    if (!offscreen->renderer)
        return false;
    return canvas_create(&offscreen->canvas, error);
}

static void offscreen_close(Offscreen *offscreen) {
    canvas_free(&offscreen->canvas);
    renderer_free(offscreen->renderer);
    headless_close(&offscreen->headless);
}

static bool write_files(Project *project, Offscreen *offscreen, const Rendering *rendering,
                        Log *log, Error *error) {
    const RenderOptions *options = rendering->options;
    const Film *film = &rendering->film;
    if (!renderer_read_shaders(offscreen->renderer, options->view.shaders, SHADERS_STRICT, error))
        return false;
    Painter painter = {.project = project,
                       .renderer = offscreen->renderer,
                       .quality = quality_for(FOR_STILL),
                       .canvas = &offscreen->canvas,
                       .labels = options->film.labels,
                       .progress = &log->progress};
    if (!film->path && painter.labels == LABELS_DATE) // which is for a date that runs
        painter.labels = LABELS_NONE;
    misfits_tell(&project->scenery, &options->view.view, &log->notices);
    Outputs outputs = {.inputs = &project->files};
    bool ok = film->path ? film_write(&painter, film, &outputs, &log->notices, error)
                         : write_still(project, &painter, rendering, &outputs, log, error);
    progress_end(&log->progress);
    if (ok)
        ok = outputs_commit(&outputs, error);
    outputs_discard(&outputs);
    return ok;
}

bool render_write(Project *project, const Rendering *rendering, Log *log, Error *error) {
    Offscreen offscreen = {0};
    bool ok = offscreen_open(&offscreen, project, log, error);
    if (ok)
        ok = write_files(project, &offscreen, rendering, log, error);
    offscreen_close(&offscreen);
    return ok;
}
