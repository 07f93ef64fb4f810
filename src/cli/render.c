// terramorph render
#include <stdlib.h>

#include "base/memory.h"
#include "cli/commands.h"
#include "cli/film.h"
#include "scene/frustum.h"

static bool write_depth(Studio *studio, const char *path, Outputs *outputs, Error *error) {
    FILE *file = outputs_open(outputs, path, error);
    Size size = studio->view.size;
    float *metres = file ? allocate(area_of(size.width, size.height), sizeof *metres, error) : NULL;
    RowStore store = {metres, sizeof *metres * (size_t)size.width};
    bool ok = metres && renderer_draw_distances(studio->renderer, &studio->view, &studio->quality,
                                                row_store_sink(&store), error);
    if (ok)
        pfm_write(file, metres, size.width, size.height);
    free(metres);
    return ok;
}

static bool check(const Options *options, Error *error) {
    const char *path = options->output;
    if (!path)
        return fail_usage(error, "render needs -o FILE, such as -o picture.png");
    bool is_picture = path_has_extension(path, ".png") || path_is_jpeg(path);
    if (!is_picture && (!output_is_film(path) || output_is_numbered(path)))
        return fail_usage(
            error, "%s: -o must end in .png or .jpg, or for a film in .mp4, .webm or .gif", path);
    if (options->depth && !path_has_extension(options->depth, ".pfm"))
        return fail_usage(error, "%s: --depth must end in .pfm", options->depth);
    return !options->depth || !output_is_film(path) ||
           fail_usage(error, "%s: --depth is for a still, not a film", options->depth);
}

// Each of these gives a picture that looks like a fault.
static void notice_odd_camera(const Studio *studio) {
    const View *view = &studio->view;
    Surface surface = view_surface(view, &studio->project->terrain);
    Box box = terrain_bounds(&studio->project->terrain, view->exaggeration);
    Frustum frustum = frustum_of(&view->camera, view->size);
    Vec3 eye = view->camera.eye;
    Ground ground;
    Notices notices = {0};
    if (frustum.is_orthographic && eye.y <= box.high.y)
        notices_add(&notices, "--eye: with --top it must be above the summit, at a Y of %.7g",
                    box.high.y);
    else if (surface_ground(&surface, eye.x, eye.z, &ground) && eye.y < ground.height_m)
        notices_add(&notices, "--eye: is under the ground, which there has a Y of %.7g",
                    ground.height_m);
    else if (frustum_distance_outside(&frustum, box) > 0)
        notices_add(&notices, "the terrain is out of view; --eye and --target count metres east, "
                              "up and south from its centre");
    notices_report(&notices);
}

static bool render(Studio *studio, const Options *options, Outputs *outputs, Error *error) {
    outputs->inputs = &studio->project->files;
    bool is_film = output_is_film(options->output);
    if (!is_film && options->film.orbit_deg != 0)
        camera_orbit(&studio->view.camera, radians(options->film.orbit_deg), 0);
    notice_odd_camera(studio);
    if (is_film)
        return write_film(studio, options, outputs, error);
    return studio_write(studio, &studio->view, options->output, outputs, error) &&
           (!options->depth || write_depth(studio, options->depth, outputs, error));
}

bool command_render(const Options *options, Error *error) {
    if (!check(options, error))
        return false;
    Studio studio;
    Outputs outputs = {0};
    bool ok = studio_open(&studio, options, error) && render(&studio, options, &outputs, error) &&
              outputs_commit(&outputs, error);
    outputs_discard(&outputs);
    studio_close(&studio);
    return ok;
}
