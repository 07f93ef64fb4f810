// terramorph profile
#include "jobs/profile.h"

#include "cli/commands.h"

static bool check_options(const Options *options, Error *error) {
    if (!options->line && !options->load.survey.drawing_path)
        return fail_usage(error, "profile needs a line: give --line X,Y,X,Y or --line FILE");
    bool has_plot = false;
    for (int i = 0; i < options->outputs.count; i++) {
        const char *path = options->outputs.items[i];
        if (!profile_can_write(path))
            return fail_usage(error, "%s: -o must end in .csv or .png", path);
        for (int earlier = 0; earlier < i; earlier++)
            if (text_same(path_extension(path), path_extension(options->outputs.items[earlier])))
                return fail_usage(error, "%s: -o takes one .csv and one .png", path);
        has_plot |= path_has_extension(path, ".png");
    }
    if (!has_plot && !options->scene &&
        (options->figure_size.width > 0 || options->view.view.title))
        report("--size and --title do nothing without -o FILE.png");
    return true;
}

// `line` is filled in here if it is a file's, since that takes the maps' CRS.
static bool run(const Project *project, const Options *options, Outlines *line, Error *error) {
    Log *log = terminal_log();
    bool is_typed = line->count > 0;
    const Crs *crs = &project->terrain.georef.crs;
    const char *path = options->line ? options->line : options->load.survey.drawing_path;
    if (!options->line && !line_of_drawing(line, &project->drawing, path, &log->notices, error))
        return false;
    if (options->line && !is_typed && !line_read(line, path, crs, &log->notices, error))
        return false;
    ProfileOptions wanted = {
        .line = line,
        .line_name = is_typed ? "--line" : path,
        .is_drawn = !options->line,
        .step_m = options->step_m,
        .outputs = &options->outputs,
        .stream = stdout,
        .figure = {.title = options->view.view.title, .size = options->figure_size}};
    return profile_project(project, &wanted, log, error);
}

static bool open_and_run(const Options *options, Outlines *line, Error *error) {
    if (options->line && line_is_typed(options->line) && !line_parse(line, options->line, error))
        return fail_in(error, "--line");
    Project *project = command_open(options, error);
    if (!project)
        return false;
    bool ok = run(project, options, line, error);
    notices_report(&terminal_log()->notices);
    project_close(project);
    return ok;
}

bool command_profile(const Options *options, Error *error) {
    if (!check_options(options, error))
        return false;
    Outlines line = {0};
    bool ok = open_and_run(options, &line, error);
    outlines_free(&line);
    return ok;
}
