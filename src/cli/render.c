// terramorph render
#include "jobs/render.h"
#include "cli/commands.h"
#include "jobs/film.h"

static bool check(const Options *options, Error *error) {
    const char *path = options->output;
    if (!path)
        return fail_usage(error, "render needs -o FILE, such as -o picture.png");
    bool is_picture = path_has_extension(path, ".png") || path_is_jpeg(path);
    if (!is_picture && !film_is_encoded(path))
        return fail_usage(
            error, "%s: -o must end in .png or .jpg, or for a film in .mp4, .webm or .gif", path);
    if (options->view.view.background == BACKGROUND_TRANSPARENT &&
        !path_has_extension(path, ".png"))
        return fail_usage(
            error, "%s: cannot be transparent; write a .png, or give --background white", path);
    if (options->depth && !path_has_extension(options->depth, ".pfm"))
        return fail_usage(error, "%s: --depth must end in .pfm", options->depth);
    if (options->depth && path_is_film(path))
        return fail_usage(error, "%s: --depth is for a still, not a film", options->depth);
    return true;
}

bool command_render(const Options *options, Error *error) {
    if (!check(options, error))
        return false;
    Project *project = command_open(options, error);
    if (!project)
        return false;
    RenderOptions render = {.view = options->view,
                            .film = options->film,
                            .path = options->output,
                            .depth_path = options->depth};
    Log *log = terminal_log();
    render_check_camera(&project->terrain, &render, &log->notices);
    if (path_is_film(render.path) && !isnan(render.view.view.position))
        notices_add(&log->notices,
                    "a film plays the whole loop from its start, so --at does nothing");
    notices_report(&log->notices); // now, since a film may take hours

    bool ok = render_write(project, &render, log, error);
    notices_report(&log->notices);
    project_close(project);
    return ok;
}
