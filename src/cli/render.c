// terramorph render
#include "jobs/render.h"
#include "cli/commands.h"
#include "options/printer.h"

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
    if (options->path && !path_is_film(path))
        return fail_usage(error,
                          "%s: --path is for a film, not a still; write an .mp4, .webm or .gif, or "
                          "frames/%%04d.png",
                          path);
    return true;
}

static void tell_if_given(const Options *options, const char *name, const char *reason,
                          Notices *notices) {
    if (!option_is_default(option_named(name), options))
        notices_add(notices, "%s, so %s does nothing", reason, name);
}

static void tell_of_still(const Options *options, Notices *notices) {
    tell_if_given(options, "--duration", "the output is a still", notices);
    tell_if_given(options, "--once", "the output is a still", notices);
}

static void tell_of_path(const Options *options, Notices *notices) {
    const FilmOptions *film = &options->film;
    if (course_seconds(&film->course) == 0 && film->duration_s == 0)
        notices_add(notices, "%s: has one key, so the film is one frame; add more, or --duration",
                    options->path);
    bool sets_position = course_sets_position(&film->course);
    if (film->once) {
        const char *reason = "--once plays from the first map to the last along the whole path";
        if (sets_position)
            notices_add(notices, "%s, so --at does nothing", reason);
        tell_if_given(options, "--speed", reason, notices);
    } else if (sets_position) {
        tell_if_given(options, "--speed", "--at sets the morph along the path", notices);
        tell_if_given(options, "--no-flat", "--at sets the morph along the path", notices);
    }
}

static void tell_of_playing(const Options *options, Notices *notices) {
    const FilmOptions *film = &options->film;
    tell_if_given(options, "--at",
                  film->once ? "--once plays from the first map to the last"
                             : "a film plays the whole loop from its start",
                  notices);
    if (film->duration_s > 0)
        tell_if_given(options, "--speed", "--duration sets the film's length", notices);
    if (options->load.dates && options->view.no_flat && !film->once)
        notices_add(notices, "with --no-flat the dates run forward and then back; --once plays "
                             "them forward only");
}

// Of options that the others leave with nothing to do.
static void tell_of_unused(const Options *options, Notices *notices) {
    if (!path_is_film(options->output))
        tell_of_still(options, notices);
    else if (options->path)
        tell_of_path(options, notices);
    else
        tell_of_playing(options, notices);
}

bool command_render(const Options *options, Error *error) {
    if (!check(options, error))
        return false;
    Log *log = terminal_log();
    for (int i = 0; i < options->notices.count; i++)
        report(options->notices.items[i].text);
    Project *project = command_open(options, error);
    if (!project)
        return false;
    RenderOptions render = {.view = options->view,
                            .film = options->film,
                            .path = options->output,
                            .depth_path = options->depth};
    Rendering rendering;
    bool ok = render_plan(&rendering, &project->terrain, &render, &log->notices, error);
    tell_of_unused(options, &log->notices);
    notices_report(&log->notices); // now, since a film may take hours

    if (ok)
        ok = render_write(project, &rendering, log, error);
    notices_report(&log->notices);
    render_free(&rendering);
    project_close(project);
    return ok;
}
