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

static void print_view(const Options *options) {
    options_print(stdout, options);
    fflush(stdout);
}

static bool is_mistyped_command(const char *word) {
    return !strpbrk(word, "./") && !file_exists(word);
}

bool command_window(const Options *options, Error *error) {
    if (!options->scene && options->maps.count > 0 && is_mistyped_command(options->maps.items[0]))
        return fail(error, "%s: No such file or command; see terramorph --help",
                    options->maps.items[0]);
    static const Voice voice = {
        .tell_notice = tell_notice, .tell_error = tell_error, .print_view = print_view};
    return viewer_run(options, &voice, error);
}
