#include "cli/commands.h"

#include <errno.h>
#include <string.h>

#include "app/app.h"
#include "cli/help.h"

static bool command_window(const Options *options, Error *error) {
    const char *first = options->maps.count ? options->maps.items[0] : ".";
    if (!strpbrk(first, "./") && !file_exists(first))
        return fail(error, "%s: No such file or command; see terramorph --help", first);
    return app_run(&options->maps, &options->load, &options->view, error);
}

bool command_run(const Options *options, Error *error) {
    static bool (*const commands[COMMAND_COUNT])(const Options *, Error *) = {
        [COMMAND_WINDOW] = command_window, [COMMAND_RENDER] = command_render,
        [COMMAND_INFO] = command_info,     [COMMAND_PROBE] = command_probe,
        [COMMAND_DIFF] = command_diff,     [COMMAND_EXPORT] = command_export,
        [COMMAND_BENCH] = command_bench,
    };
    if (options->help)
        help_print(stdout, options->command);
    else if (options->version)
        puts("terramorph " TERRAMORPH_VERSION);
    else if (!commands[options->command](options, error)) {
        error_advise(error, options->command == COMMAND_DIFF || options->command == COMMAND_PROBE);
        return false;
    }
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           fail(error, "standard output: %s", strerror(errno));
}

bool command_load(const Options *options, Terrain *terrain, Error *error) {
    Notices notices = {0};
    bool ok = terrain_load(terrain, &options->maps, &options->load, &notices, error);
    notices_report(&notices);
    return ok;
}
