#include "jobs/render.h"

#include "jobs/film.h"
#include "render/context/headless.h"
#include "scene/frustum.h"
#include "scene/misfits.h"

// The view of a still, or of a film's first frame.
static View first_view(const Terrain *terrain, const RenderOptions *options) {
    bool orbits = options->film.orbit_deg != 0;
    View view = view_resolve(&options->view, terrain, orbits);
    if (orbits && !path_is_film(options->path))
        camera_orbit(&view.camera, radians(options->film.orbit_deg), 0);
    return view;
}

void render_check_camera(const Terrain *terrain, const RenderOptions *options, Notices *notices) {
    View view = first_view(terrain, options);
    Surface surface = view_surface(&view, terrain);
    Box bounds = terrain_bounds(terrain, view.exaggeration);
    Frustum frustum = frustum_of(&view.camera, view.size);
    Vec3 eye = view.camera.eye;
    Ground ground;
    if (frustum.is_orthographic && eye.y <= bounds.high.y)
        notices_advise(notices, advice_about(REMEDY_EYE_TOO_LOW, "%.7g", bounds.high.y),
                       "a view from the top must be from above the summit");
    else if (surface_ground(&surface, eye.x, eye.z, &ground) && eye.y < ground.height_m)
        notices_advise(notices, advice_about(REMEDY_EYE_TOO_LOW, "%.7g", ground.height_m),
                       "the camera is under the ground");
    else if (frustum_distance_outside(&frustum, bounds) > 0)
        notices_advise(notices, advice(REMEDY_CAMERA_AXES), "the terrain is out of view");
}

static bool write_still(Project *project, Painter *painter, const RenderOptions *options,
                        Outputs *outputs, Log *log, Error *error) {
    View view = first_view(&project->terrain, options);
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

static bool write_film(Project *project, const Painter *painter, const RenderOptions *options,
                       Outputs *outputs, Log *log, Error *error) {
    ViewOptions playing = options->view;
    playing.view.position = NAN;
    Film film = {.path = options->path,
                 .view = first_view(&project->terrain, options),
                 .timeline = view_timeline(&playing, &project->terrain),
                 .fps = options->film.fps,
                 .orbit_deg = options->film.orbit_deg};
    if (!project_measure_view(project, &film.view, true, &log->progress, error))
        return false;
    progress_begin(painter->progress, "Rendering");
    return film_write(painter, &film, outputs, &log->notices, error);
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

static bool write_files(Project *project, Offscreen *offscreen, const RenderOptions *options,
                        Log *log, Error *error) {
    if (!renderer_read_shaders(offscreen->renderer, options->view.shaders, SHADERS_STRICT, error))
        return false;
    Painter painter = {.project = project,
                       .renderer = offscreen->renderer,
                       .quality = quality_for(FOR_STILL),
                       .canvas = &offscreen->canvas,
                       .with_names = options->film.labels,
                       .progress = &log->progress};
    misfits_tell(&project->scenery, &options->view.view, &log->notices);
    Outputs outputs = {.inputs = &project->files};
    bool ok = path_is_film(options->path)
                  ? write_film(project, &painter, options, &outputs, log, error)
                  : write_still(project, &painter, options, &outputs, log, error);
    progress_end(&log->progress);
    if (ok)
        ok = outputs_commit(&outputs, error);
    outputs_discard(&outputs);
    return ok;
}

bool render_write(Project *project, const RenderOptions *options, Log *log, Error *error) {
    Offscreen offscreen = {0};
    bool ok = offscreen_open(&offscreen, project, log, error);
    if (ok)
        ok = write_files(project, &offscreen, options, log, error);
    offscreen_close(&offscreen);
    return ok;
}
