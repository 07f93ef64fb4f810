#include "cli/commands.h"
#include "cli/remedies.h"
#include "platform/process.h"
#include "platform/system.h"

enum { EXIT_OK, EXIT_FAILED, EXIT_BAD_USAGE };

int main(int argc, char **argv) {
    process_handle_signals();
    system_keep_freed_memory();
    Options options;
    Error error;
    bool ok = options_parse(&options, argc, (const char *const *)argv, &error) &&
              command_run(&options, &error);
    options_free(&options);
    if (ok)
        return EXIT_OK;
    report(error_sentence(&error).text);
    return error.kind == ERROR_USAGE ? EXIT_BAD_USAGE : EXIT_FAILED;
}
