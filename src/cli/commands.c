#include "cli/commands.h"

// The window saves over these, so a project does not list them by itself.
static bool protect_scene(Project *project, const Options *options, Error *error) {
    if (options->scene && !paths_add(&project->files, options->scene, error))
        return false;
    if (options->path && !paths_add(&project->files, options->path, error))
        return false;
    return paths_add_all(&project->files, &project->drawing.shapes.files, error);
}

Project *command_open(const Options *options, Error *error) {
    bool is_measuring = options->command == COMMAND_DIFF || options->command == COMMAND_PROBE ||
                        options->command == COMMAND_PROFILE;
    Request request = options_request(options);
    request.load.skips_median = is_measuring || options->command == COMMAND_INFO;
    Project *project = project_open(&request, terminal_log(), error);
    notices_report(&terminal_log()->notices);
    if (!project && is_measuring && error->advice.remedy == REMEDY_REDUCE)
        error->advice = advice(REMEDY_CROP);
    if (project && !protect_scene(project, options, error)) {
        project_close(project);
        return NULL;
    }
    return project;
}
