#include "cli/commands.h"

Request command_request(const Options *options) {
    return (Request){.maps = options->maps,
                     .materials = options->view.materials,
                     .load = options->load,
                     .since = options->view.view.since};
}

Project *command_open(const Options *options, Error *error) {
    Request request = command_request(options);
    Project *project = project_open(&request, terminal_log(), error);
    notices_report(&terminal_log()->notices);
    bool is_measuring = options->command == COMMAND_DIFF || options->command == COMMAND_PROBE ||
                        options->command == COMMAND_PROFILE;
    if (!project && is_measuring && error->advice.remedy == REMEDY_REDUCE)
        error->advice = advice(REMEDY_CROP);
    return project;
}
