#include "cli/options.h"

#include <string.h>

#include "base/text.h"
#include "cli/help.h"
#include "cli/values.h"

// Commands may each have a row of their own for one name. If this one has none, any will do.
static const Option *find_option(const char *word, size_t length, CommandId command) {
    if (length == 2 && (word[1] == 'o' || word[1] == 'h')) {
        word = word[1] == 'o' ? "--output" : "--help";
        length = strlen(word);
    }
    const Option *found = NULL;
    for (const Option *option = option_table; option->name; option++)
        if (strlen(option->name) == length && strncmp(option->name, word, length) == 0 &&
            (!found || option_applies(option, command)))
            found = option;
    return found;
}

static bool fail_value(const Option *option, const char *text, Error *error) {
    char allowed[HELP_TEXT_SIZE];
    help_allowed_values(option, allowed);
    return fail_usage(error, "%s: '%s' will not do; give %s%s", option->name, text, option->value,
                      allowed);
}

static bool fail_misplaced(const char *name, Error *error) {
    char commands[HELP_TEXT_SIZE] = "";
    for (CommandId id = 0; id < COMMAND_COUNT; id++)
        if (option_applies(find_option(name, strlen(name), id), id))
            text_append(commands, sizeof commands, "%s%s", *commands ? ", " : "",
                        command_texts[id].name ? command_texts[id].name : "the window");
    return fail_usage(
        error, "%s: not an option of this command, but of: %s; the command is the first word", name,
        commands);
}

// Reads the option at argv[*at], and its value, which may be the next word.
static bool read_option(Options *options, int argc, const char *const *argv, int *at,
                        Error *error) {
    const char *word = argv[*at], *command = command_texts[options->command].name;
    size_t length = strcspn(word, "=");
    const Option *option = find_option(word, length, options->command);
    if (!option)
        return fail_usage(error, "%.*s: unknown option; see terramorph %s%s--help", (int)length,
                          word, command ? command : "", command ? " " : "");
    if (!option_applies(option, options->command))
        return fail_misplaced(option->name, error);
    const char *text = word[length] ? word + length + 1 : NULL;
    if (text && !option->value)
        return fail_usage(error, "%s: takes no value", option->name);
    if (!text && option->value) {
        if (++*at == argc)
            return fail_usage(error, "%s: needs a value: %s", word, option->value);
        text = argv[*at];
    }
    return option->parse(option, text, (char *)options + option->offset) ||
           fail_value(option, text, error);
}

static bool check_lists(const Options *options, int maps, Error *error) {
    for (const Option *option = option_table; option->name; option++) {
        if (!option->value || !strstr(option->value, "...]"))
            continue;
        // Every kind of list starts with its count.
        int count = *(const int *)((const char *)options + option->offset);
        if (count > 1 && count != maps)
            return fail_usage(error, "%s: %d values for %d maps; give one for all, or one for each",
                              option->name, count, maps);
    }
    return true;
}

static bool check_view(const ViewOptions *view, int maps, Error *error) {
    const double *eye = view->eye, *target = view->target;
    if (view->view.position > maps + 1)
        return fail_usage(error,
                          "--at: %g is past the end of the timeline, which runs from 0 to %d",
                          view->view.position, maps + 1);
    if (view->view.sun_deg[1] < 0 || view->view.sun_deg[1] > 90)
        return fail_usage(error, "--sun: the elevation must be from 0 to 90 degrees");
    if (view->view.mode == MODE_CHANGE && maps < 2)
        return fail_usage(error, "--mode: change needs two maps or more");
    if (view->textures.count > 1 && view->textures.count != maps)
        return fail_usage(error,
                          "--texture: %d pictures for %d maps; give one for all, or one for each",
                          view->textures.count, maps);
    if (eye[0] == target[0] && eye[1] == target[1] && eye[2] == target[2])
        return fail_usage(error, "--target: is the same point as --eye; move one of them");
    return true;
}

// What only the options and the maps together can show to be wrong.
static bool check(const Options *options, Error *error) {
    int maps = options->maps.count ? options->maps.count : DEMO_MAPS;
    return check_lists(options, maps, error) && check_view(&options->view, maps, error);
}

bool options_parse(Options *options, int argc, const char *const *argv, Error *error) {
    *options = (Options){.view = view_defaults(),
                         .frames = 100,
                         .film.fps = 30,
                         .mesh = {.max_error_m = NAN, .print_width_mm = 100, .print_base_mm = 3}};
    for (int id = 0; argc > 1 && id < COMMAND_COUNT; id++)
        if (command_texts[id].name && strcmp(argv[1], command_texts[id].name) == 0)
            options->command = (CommandId)id;
    bool only_maps = false;
    for (int at = options->command == COMMAND_WINDOW ? 1 : 2; at < argc; at++) {
        bool is_map = only_maps || argv[at][0] != '-' || !argv[at][1];
        if (!is_map && strcmp(argv[at], "--") == 0)
            only_maps = true;
        else if (!(is_map ? paths_add(&options->maps, argv[at], error)
                          : read_option(options, argc, argv, &at, error)))
            return false;
    }
    return options->help || options->version || check(options, error);
}

void options_free(Options *options) {
    paths_free(&options->maps);
    paths_free(&options->view.textures);
}
