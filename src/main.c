// Parses the command line, runs the command, and turns its error into an exit status.
#include <errno.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/help.h"
#include "cli/remedies.h"
#include "platform/console.h"
#include "platform/process.h"
#include "platform/shell.h"
#include "platform/system.h"
#include "viewer/viewer.h"

enum { EXIT_OK, EXIT_FAILED, EXIT_BAD_USAGE };

static bool (*const commands[COMMAND_COUNT])(const Options *, Error *) = {
    [COMMAND_WINDOW] = command_window, [COMMAND_RENDER] = command_render,
    [COMMAND_INFO] = command_info,     [COMMAND_PROBE] = command_probe,
    [COMMAND_DIFF] = command_diff,     [COMMAND_EXPORT] = command_export,
    [COMMAND_BENCH] = command_bench,   [COMMAND_PROFILE] = command_profile,
};

static bool run(const Options *options, Error *error) {
    if (options->help)
        help_print(stdout, options->command);
    else if (options->version)
        puts("terramorph " TERRAMORPH_VERSION);
    else if (!commands[options->command](options, error))
        return false;
    if (fflush(stdout) != 0 || ferror(stdout))
        return fail(error, "standard output: %s", strerror(errno));
    return true;
}

static int parse_and_run(int argc, const char *const *argv) {
    Options options;
    Error error;
    bool ok = options_parse(&options, argc, argv, &error);
    if (ok)
        ok = run(&options, &error);
    options_free(&options);
    if (ok)
        return EXIT_OK;
    report(error_sentence(&error).text);
    console_alert(error_sentence(&error).text);
    return error.kind == ERROR_USAGE ? EXIT_BAD_USAGE : EXIT_FAILED;
}

int main(int argc, char **argv) {
    console_open();
    process_handle_signals();
    system_keep_freed_memory();
    int status = parse_and_run(shell_clean_arguments(argc, argv), (const char *const *)argv);
    fflush(stdout); // what a command printed before it failed
    console_close();
    // An ordinary exit would take the libraries apart under a worker that is still inside one.
    if (viewer_left_a_worker())
        _Exit(status);
    return status;
}
