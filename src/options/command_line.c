// From argv to Options.
#include <string.h>

#include "options/path_file.h"
#include "options/reader.h"
#include "options/scene_file.h"
#include "platform/shell.h"

static CommandId take_command(Reader *reader) {
    if (reader->next == reader->end)
        return COMMAND_WINDOW;
    for (CommandId id = 0; id < COMMAND_COUNT; id++) {
        if (command_texts[id].name && strcmp(*reader->next, command_texts[id].name) == 0) {
            reader->next++;
            return id;
        }
    }
    return COMMAND_WINDOW;
}

static bool fail_misplaced(const char *name, Error *error) {
    unsigned commands = 0;
    for (const Option *option = option_table; option->name; option++)
        if (strcmp(option->name, name) == 0)
            commands |= option->commands;
    return fail_usage(
        error, "%s: not an option of this command, but of: %s; the command is the first word", name,
        command_list(commands).text);
}

static bool read_arguments(Options *options, Reader *reader, OptionSet *given, Error *error) {
    for (;;) {
        Argument argument;
        if (!reader_take(reader, &argument, error))
            return false;
        if (!argument.option && !argument.text)
            return true;
        if (!argument.option) {
            if (!shell_add_matches(&options->maps, argument.text, error))
                return false;
            continue;
        }
        if (!option_applies(argument.option, options->command))
            return fail_misplaced(argument.option->name, error);
        if (!argument_keep(&argument, "", options, error))
            return false;
        if (!argument_store(argument, options, error))
            return false;
        option_set_add(given, argument.option);
    }
}

static bool check_page_options(const Options *options, const OptionSet *given, Error *error) {
    for (const Option *option = option_table; option->name; option++)
        if (option->needs_page && option_set_has(given, option) &&
            option_applies(option, options->command) && !option_concerns(option, options))
            return fail_usage(error, "%s: export takes it only for a page, as in -o terrain.html",
                              option->name);
    return true;
}

// A scene may be given alone, as a file manager would. From the desktop it is left for the window
// to open, which can show what is wrong with it.
static bool take_lone_scene(Options *options, Error *error) {
    Paths *maps = &options->maps;
    if (options->scene || options->is_from_desktop || maps->count != 1 ||
        !scene_file_matches(maps->items[0]))
        return true;
    options->scene = paths_keep(&options->words, maps->items[0], error);
    if (!options->scene)
        return false;
    paths_free(maps);
    return true;
}

// An eye means another thing from the top, so half of a scene's camera would only lose the terrain.
static void outrank_whole_camera(OptionSet *given) {
    const Option *top = option_named("--top");
    const Option *eye = option_named("--eye"), *target = option_named("--target");
    if (option_set_has(given, top)) {
        option_set_add(given, eye);
        option_set_add(given, target);
    } else if (option_set_has(given, eye) || option_set_has(given, target)) {
        option_set_add(given, top);
    }
}

bool options_parse(Options *options, int argc, const char *const *argv, Error *error) {
    *options = options_defaults();
    Reader reader = {.next = argv + min_int(argc, 1), .end = argv + argc};
    options->command = reader.command = take_command(&reader);
    OptionSet given = {0};
    if (!read_arguments(options, &reader, &given, error))
        return false;
    if (options->help || options->version)
        return true;
    if (!check_page_options(options, &given, error) || !take_lone_scene(options, error))
        return false;
    outrank_whole_camera(&given);
    if (options->scene && !scene_file_read(options, &given, error))
        return false;
    if (!options_check(options, error))
        return options->scene ? fail_in(error, options->scene) : false;
    return !options->path || path_file_read(options, &given, error);
}
