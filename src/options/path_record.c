#include "options/path_record.h"

#include <string.h>

#include "options/path_file.h"
#include "options/printer.h"
#include "options/words.h"
#include "platform/file.h"
#include "platform/output.h"

#define HEADING "# terramorph path: on each line a time in seconds, and the view"

static const double STEP_S = 2; // from one key to the next

typedef struct {
    FILE *file;
    const Options *held, *shown;
} Writer;

// What may change is written in full, so that each line can be read, moved or copied by itself.
static void write_option(void *context, Argument argument) {
    const Writer *writer = context;
    const Option *option = argument.option;
    if (option->in_path == PATH_UNRECORDED)
        return;
    if (!option_varies(option) && option_same(option, writer->held, writer->shown))
        return;
    fputc(' ', writer->file);
    argument_print(writer->file, argument);
}

// They come first, so that --no-shadows may follow the end of --shadows.
static void write_resets(const Writer *writer) {
    const char *before = " " PATH_RESET " ";
    for (const Option *option = option_table; option->name; option++) {
        if (!option_varies(option) || option_is_default(option, writer->held) ||
            !option_is_default(option, writer->shown))
            continue;
        fprintf(writer->file, "%s%s", before, option->name + strlen("--"));
        before = ",";
    }
}

static const Option *find_misfit(const Options *held, const Options *shown) {
    for (const Option *option = option_table; option->name; option++)
        if (option_applies(option, COMMAND_WINDOW) && option->in_scene != SCENE_REFUSES &&
            option->in_path == PATH_FIXED && !option_same(option, held, shown))
            return option;
    return NULL;
}

static RecordedKey write_key(FILE *file, const char *text, Options *held, const Options *shown) {
    const Course *course = &held->film.course;
    RecordedKey key = {.number = course->count + 1};
    if (course->count > 0) {
        held->view = course->keys[course->count - 1].options;
        key.time_s = course_seconds(course) + STEP_S;
        key.misfit = find_misfit(held, shown);
    }
    fputs(*text ? text : HEADING, file);
    const char *line_end = strstr(text, "\r\n") ? "\r\n" : "\n";
    if (*text == '\0' || !strchr("\r\n", text[strlen(text) - 1]))
        fputs(line_end, file);
    fprintf(file, "%.10g", key.time_s);
    Writer writer = {.file = file, .held = held, .shown = shown};
    write_resets(&writer);
    options_list(shown, write_option, &writer);
    fputs(line_end, file);
    return key;
}

bool path_text_extend(FILE *file, const char *text, const char *path, const Options *shown,
                      RecordedKey *key, Error *error) {
    Options held = options_defaults();
    held.path = path;
    bool ok = paths_add_all(&held.maps, &shown->maps, error) &&
              path_text_read(&held, text, &(OptionSet){0}, error);
    const Course *course = &held.film.course;
    if (ok && course->count > 0 && course_seconds(course) + STEP_S > LATEST_KEY_S)
        ok = fail_usage(error, "has reached the latest time that a key may have");
    if (ok)
        *key = write_key(file, text, &held, shown);
    options_free(&held);
    return ok;
}

static bool replace_file(Outputs *outputs, const char *path, const char *text, const Options *shown,
                         RecordedKey *key, Error *error) {
    FILE *file = outputs_open(outputs, path, error);
    if (!file)
        return false;
    if (!path_text_extend(file, text, path, shown, key, error))
        return fail_in(error, path);
    return outputs_commit(outputs, error);
}

bool path_file_extend(const char *path, const Options *shown, const Paths *inputs, RecordedKey *key,
                      Error *error) {
    char *text = NULL;
    if (file_exists(path)) {
        text = words_read_file(path, "path", error);
        if (!text)
            return fail_in(error, path);
    }
    Outputs outputs = {.inputs = inputs};
    bool ok = replace_file(&outputs, path, text ? text : "", shown, key, error);
    outputs_discard(&outputs);
    free(text);
    return ok;
}
