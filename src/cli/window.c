// terramorph, with no command: the window, and the words that it borrows from the command line.
#include <string.h>

#include "cli/commands.h"
#include "cli/remedies.h"
#include "viewer/viewer.h"

static void tell(Sentence sentence, char words[MESSAGE_SIZE]) {
    report(sentence.text);
    text_printable(words, MESSAGE_SIZE, sentence.text);
}

static void tell_notice(const Notice *notice, char words[MESSAGE_SIZE]) {
    tell(notice_sentence(notice), words);
}

static void tell_error(const Error *error, char words[MESSAGE_SIZE]) {
    tell(error_sentence(error), words);
}

// What the mouse and the clock have set has digits that nobody needs.
static void round_to_ten_digits(double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        char text[32];
        snprintf(text, sizeof text, "%.10g", numbers[i]);
        numbers[i] = strtod(text, NULL);
    }
}

static void print_view(const ViewOptions *view, const LoadOptions *load) {
    Options options = options_defaults();
    options.view = *view;
    options.load = *load;
    round_to_ten_digits(&options.view.view.position, 1);
    round_to_ten_digits(&options.view.speed, 1);
    round_to_ten_digits(options.view.eye, 3);
    round_to_ten_digits(options.view.target, 3);
    round_to_ten_digits(options.view.view.sun_deg, 2);
    options_print(stdout, &options);
    fflush(stdout);
}

static bool is_mistyped_command(const char *word) {
    return !strpbrk(word, "./") && !file_exists(word);
}

bool command_window(const Options *options, Error *error) {
    if (options->maps.count > 0 && is_mistyped_command(options->maps.items[0]))
        return fail(error, "%s: No such file or command; see terramorph --help",
                    options->maps.items[0]);
    static const Voice voice = {
        .tell_notice = tell_notice, .tell_error = tell_error, .print_view = print_view};
    Request request = command_request(options);
    return viewer_run(&request, &options->view, &voice, error);
}
