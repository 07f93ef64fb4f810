#include "cli/commands.h"

#include <errno.h>
#include <string.h>

#include "cli/help.h"
#include "cli/remedies.h"
#include "viewer/app.h"

static void tell(const Notice *notice, char words[MESSAGE_SIZE]) {
    Sentence sentence = notice_sentence(notice);
    report(sentence.text);
    text_printable(words, MESSAGE_SIZE, sentence.text);
}

static bool command_window(const Options *options, Error *error) {
    const char *first = options->maps.count ? options->maps.items[0] : ".";
    if (!strpbrk(first, "./") && !file_exists(first))
        return fail(error, "%s: No such file or command; see terramorph --help", first);
    return app_run(&options->maps, &options->load, &options->view, tell, error);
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
        bool is_measuring = options->command == COMMAND_DIFF || options->command == COMMAND_PROBE;
        if (is_measuring && error->advice.remedy == REMEDY_REDUCE)
            error->advice = advice(REMEDY_CROP);
        return false;
    }
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           fail(error, "standard output: %s", strerror(errno));
}

Project *command_open(const Options *options, Error *error) {
    Request request = {
        .maps = options->maps, .textures = options->view.textures, .load = options->load};
    Project *project = project_open(&request, terminal_log(), error);
    notices_report(&terminal_log()->notices);
    return project;
}
