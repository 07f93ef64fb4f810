#include "cli/options.h"

#include <string.h>

#include "cli/table.h"
#include "terrain/labels.h"

Options options_defaults(void) {
    return (Options){.view = view_defaults(),
                     .frames = 100,
                     .base_m = NAN,
                     .film.fps = 30,
                     .mesh = {.max_error_m = NAN, .print_width_mm = 100, .print_base_mm = 3}};
}

void options_free(Options *options) {
    paths_free(&options->maps);
    paths_free(&options->outputs);
    material_files_free(&options->view.materials);
}

static const void *field_of(const Options *options, const Option *option) {
    return (const char *)options + option->offset;
}

// Parsing

typedef struct {
    const char *const *next, *const *end;
} Words;

// NULL when there are no more.
static const char *take_word(Words *words) {
    return words->next < words->end ? *words->next++ : NULL;
}

static CommandId take_command(Words *words) {
    if (words->next == words->end)
        return COMMAND_WINDOW;
    for (CommandId id = 0; id < COMMAND_COUNT; id++) {
        if (command_texts[id].name && strcmp(*words->next, command_texts[id].name) == 0) {
            words->next++;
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

// The option's value follows an equals sign in its word, or is the next word.
static bool read_option(Options *options, const char *word, Words *rest, Error *error) {
    size_t length = strcspn(word, "=");
    const Option *option = option_find(word, length, options->command);
    if (!option)
        return fail_usage(error, "%.*s: unknown option; see %s --help", (int)length, word,
                          command_invocation(options->command).text);
    if (!option_applies(option, options->command))
        return fail_misplaced(option->name, error);

    const char *text = word[length] == '=' ? word + length + 1 : NULL;
    if (text && !option->value)
        return fail_usage(error, "%s: takes no value", option->name);
    if (!text && option->value) {
        text = take_word(rest);
        if (!text)
            return fail_usage(error, "%s: needs a value: %s", word, option->value);
    }
    if (!option->kind->parse(option, text, (char *)options + option->offset))
        return fail_usage(error, "%s: '%s' will not do; give %s%s", option->name, text,
                          option->value, option_allowed_values(option).text);
    return true;
}

static bool read_words(Options *options, Words *words, Error *error) {
    bool takes_options = true;
    for (const char *word = take_word(words); word; word = take_word(words)) {
        bool is_option = takes_options && word[0] == '-' && word[1] != '\0';
        if (!is_option) {
            if (!paths_add(&options->maps, word, error))
                return false;
        } else if (strcmp(word, "--") == 0) {
            takes_options = false;
        } else if (!read_option(options, word, words, error)) {
            return false;
        }
    }
    return true;
}

static bool check_lists(const Options *options, int maps, Error *error) {
    for (const Option *option = option_table; option->name; option++) {
        if (!option->kind->count)
            continue;
        int count = option->kind->count(field_of(options, option));
        if (count > 1 && count != maps)
            return fail_usage(error, "%s: %d values for %d maps; give one for all, or one for each",
                              option->name, count, maps);
    }
    return true;
}

// Loading would find the same, but the window would have opened by then.
static bool check_dates(const Options *options, int maps, Error *error) {
    if (!options->load.dates || maps > MAX_MAPS)
        return true;
    const char *const *paths =
        options->maps.count > 0 ? (const char *const *)options->maps.items : demo_names;
    Date dates[MAX_MAPS];
    if (!labels_find_dates(options->load.dates, paths, maps, dates, error))
        return fail_in(error, "--dates");
    return true;
}

static bool check_materials(const ViewOptions *options, int maps, Error *error) {
    const MaterialFiles *files = &options->materials;
    int layers = files->layers.count, sizes = options->view.layers.count;
    if (files->textures.count > 1 && files->textures.count != maps)
        return fail_usage(error,
                          "--texture: %d pictures for %d maps; give one for all, or one for each",
                          files->textures.count, maps);
    if (layers > MAX_LAYERS)
        return fail_usage(error, "--layer: is given %d times, and the most is %d", layers,
                          MAX_LAYERS);
    if (sizes > 1 && sizes != layers)
        return fail_usage(error,
                          "--layer-size: %d sizes for %d layers; give one for all, or one for each",
                          sizes, layers);
    if (files->splat.count > 0 && layers == 0)
        return fail_usage(error,
                          "--splat: weighs layers, so give a --layer for each of its channels");
    if (files->ramp.count > 0 && layers > 0)
        return fail_usage(error,
                          "--ramp: and --layer each colour all the ground; give one of them");
    return true;
}

static bool check_view(const ViewOptions *options, int maps, Error *error) {
    const View *view = &options->view;
    if (view->position > maps + 1)
        return fail_usage(error,
                          "--at: %g is past the end of the timeline, which runs from 0 to %d",
                          view->position, maps + 1);
    if (view->sun_deg[1] < 0 || view->sun_deg[1] > 90)
        return fail_usage(error, "--sun: the elevation must be from 0 to 90 degrees");
    if (!mode_suits(view->mode, maps))
        return fail_usage(error, "--mode: %s needs two maps or more", modes[view->mode].name);
    const double *eye = options->eye;
    const double *target = options->target;
    if (eye[0] == target[0] && eye[1] == target[1] && eye[2] == target[2])
        return fail_usage(error, "--target: is the same point as --eye; move one of them");
    return true;
}

bool options_parse(Options *options, int argc, const char *const *argv, Error *error) {
    *options = options_defaults();
    Words words = {.next = argv + min_int(argc, 1), .end = argv + argc};
    options->command = take_command(&words);
    if (!read_words(options, &words, error))
        return false;
    if (options->help || options->version)
        return true;
    int maps = options->maps.count > 0 ? options->maps.count : DEMO_MAPS;
    if (!check_lists(options, maps, error) || !check_materials(&options->view, maps, error))
        return false;
    if (!check_dates(options, maps, error))
        return false;
    return check_view(&options->view, maps, error);
}

// Printing

static bool needs_quotes(const char *text) {
    for (; *text; text++)
        if (!text_is_letter(*text) && !strchr("0123456789+,-./:_", *text))
            return true;
    return false;
}

// Within single quotes a shell takes everything as it is. The quote itself goes outside them, and
// so does a control character, which is spelt in octal so that the line stays one line.
static void print_shell_word(FILE *file, const char *text) {
    if (!needs_quotes(text)) {
        fputs(text, file);
        return;
    }
    fputc('\'', file);
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        if (byte == '\'')
            fputs("'\\''", file);
        else if (byte < ' ' || byte == 0x7F)
            fprintf(file, "'$'\\%03o''", byte);
        else
            fputc(byte, file);
    }
    fputc('\'', file);
}

typedef struct {
    FILE *file;
    bool is_begun;
} Line;

static void print_option(Line *line, const Option *option, const char *value) {
    fprintf(line->file, "%s%s", line->is_begun ? " " : "", option->name);
    line->is_begun = true;
    if (!option->value)
        return;
    fputc(' ', line->file);
    print_shell_word(line->file, value);
}

static ValueText value_text(const Options *options, const Option *option) {
    ValueText value = {""};
    option->kind->print(option, field_of(options, option), &value);
    return value;
}

void options_print(FILE *file, const Options *options) {
    Options defaults = options_defaults();
    Line line = {.file = file};
    for (const Option *option = option_table; option->name; option++) {
        if (!option_applies(option, options->command))
            continue;
        if (option->kind->is_paths) {
            const Paths *paths = field_of(options, option);
            for (int i = 0; i < paths->count; i++)
                print_option(&line, option, paths->items[i]);
            continue;
        }
        ValueText value = value_text(options, option);
        bool is_default = strcmp(value.text, value_text(&defaults, option).text) == 0;
        if (!is_default || option->is_always_printed)
            print_option(&line, option, value.text);
    }
    fputc('\n', file);
}
