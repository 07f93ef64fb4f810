#include "options/scene_file.h"

#include <string.h>

#include "options/printer.h"
#include "options/words.h"
#include "platform/stream.h"

#define HEADING "# terramorph scene"

// Reading

static bool keep_as_extra(Options *options, Argument argument, Error *error) {
    Capture line;
    if (!capture_begin(&line, error))
        return false;
    argument_print(line.stream, argument);
    bool ok = capture_end(&line, error) && paths_add(&options->scene_extras, line.data, error);
    capture_free(&line);
    return ok;
}

static bool store_option(Options *options, Argument argument, const OptionSet *given,
                         Error *error) {
    const Option *option = argument.option;
    if (option->in_scene == SCENE_REFUSES)
        return fail_usage(error, "%s: cannot stand in a scene; give it on the command line",
                          option->name);
    if (!option_concerns(option, options) || option->in_scene == SCENE_PASSES_OVER)
        return keep_as_extra(options, argument, error);
    if (option_set_has(given, option))
        return true;
    if (!argument_keep(&argument, options->scene, options, error))
        return false;
    return argument_store(argument, options, error);
}

static bool store_map(Options *options, Argument argument, Error *error) {
    if (*argument.text == '\0')
        return fail_usage(error, "a map has no name");
    if (!argument_keep(&argument, options->scene, options, error))
        return false;
    return paths_add(&options->maps, argument.text, error);
}

static bool store_words(Options *options, const Words *words, const OptionSet *given,
                        Error *error) {
    const char *const *first = (const char *const *)words->texts.items;
    Reader reader = {.next = first, .end = first + words->texts.count, .command = options->command};
    bool takes_maps = options->maps.count == 0;
    while (reader.next < reader.end) {
        int line = words->lines[reader.next - first];
        Argument argument;
        bool ok = reader_take(&reader, &argument, error);
        if (ok && argument.option)
            ok = store_option(options, argument, given, error);
        else if (ok && argument.text && takes_maps)
            ok = store_map(options, argument, error);
        if (!ok)
            return words_fail_on_line(line, error);
    }
    return true;
}

bool scene_text_read(Options *options, const char *text, const OptionSet *given, Error *error) {
    Words words;
    bool ok = words_split(&words, text, error);
    for (int i = 0; ok && i < words.comments.count; i++)
        if (strcmp(words.comments.items[i], HEADING) != 0)
            ok = paths_add(&options->scene_extras, words.comments.items[i], error);
    if (ok && words.texts.count == 0)
        ok = fail_usage(error, "has no maps and no options");
    if (ok)
        ok = store_words(options, &words, given, error);
    words_free(&words);
    return ok;
}

bool scene_file_read(Options *options, const OptionSet *given, Error *error) {
    char *text = words_read_file(options->scene, "scene", error);
    bool ok = text && scene_text_read(options, text, given, error);
    free(text);
    if (!ok)
        return fail_in(error, options->scene);
    return true;
}

static bool has_option(const char *text) {
    for (const char *at = strstr(text, "--"); at; at = strstr(at + 2, "--")) {
        const char *before = at;
        while (before > text && !strchr("#\r\n", before[-1]))
            before--;
        bool is_comment = before > text && before[-1] == '#';
        if (!is_comment && option_find(at, strcspn(at, "= \t\r\n"), COMMAND_WINDOW))
            return true;
    }
    return false;
}

bool scene_file_matches(const char *path) {
    Error ignored;
    char *text = words_read_file(path, "scene", &ignored);
    if (!text)
        return false;
    bool matches = text_starts_with(text + text_byte_order_mark(text), HEADING) || has_option(text);
    free(text);
    return matches;
}

// Writing

// A path that was typed from the root stays so, unless it leads into the scene's folder. The others
// are made relative, so that the scene can move with its maps.
static Path seen_from_scene(const char *path, const char *scene) {
    Path folder = path_without_name(scene);
    bool is_absolute = path_is_absolute(path);
    if (text_starts_with(path, folder.text) && (*folder.text || !is_absolute))
        return path_of(path + strlen(folder.text) + strspn(path + strlen(folder.text), "/"));
    Path way = path_relative(file_real_path(path).text, file_real_path(scene).text);
    return is_absolute && text_starts_with(way.text, "../") ? path_of(path) : way;
}

typedef struct {
    FILE *file;
    const char *scene;
} Writer;

static void write_option(void *context, Argument argument) {
    const Writer *writer = context;
    if (argument.option->in_scene != SCENE_TAKES)
        return;
    Path path;
    if (argument.text && argument_is_path(argument)) {
        path = seen_from_scene(argument.text, writer->scene);
        argument.text = *path.text ? path.text : ".";
    }
    argument_print(writer->file, argument);
    fputc('\n', writer->file);
}

void scene_file_write(FILE *file, const Options *options) {
    fputs(HEADING "\n", file);
    for (int i = 0; i < options->maps.count; i++) {
        Path path = seen_from_scene(options->maps.items[i], options->scene);
        bool needs_anchor = *path.text == '-' || *path.text == '\0';
        word_print(file, needs_anchor ? path_anchored(path.text).text : path.text);
        fputc('\n', file);
    }
    options_list(options, write_option, &(Writer){.file = file, .scene = options->scene});
    for (int i = 0; i < options->scene_extras.count; i++)
        fprintf(file, "%s\n", options->scene_extras.items[i]);
}
