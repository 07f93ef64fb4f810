#include "options/path_file.h"

#include <string.h>

#include "base/memory.h"
#include "options/printer.h"
#include "options/words.h"

static const double CLOSEST_S = 1e-6; // from one key to the next

// One line

typedef struct {
    int number;
    double time_s;
    Options options; // the defaults, and what it gives
    OptionSet given; // or reset
} Line;

static bool read_time(Line *line, const char *word, const Course *course, Error *error) {
    if (text_numbers(word, "", &line->time_s, 1) != 1)
        return fail_usage(error,
                          "'%s' is not a time; a key is one line that starts with its seconds, as "
                          "in 2.5 --eye 0,900,1200",
                          word);
    if (line->time_s < 0 || line->time_s > LATEST_KEY_S)
        return fail_usage(error, "the time must be from 0 to %.0f seconds", LATEST_KEY_S);
    if (course->count > 0 && line->time_s < course_seconds(course) + CLOSEST_S)
        return fail_usage(error, "%.10g s is not later than the key before, which is at %.10g s",
                          line->time_s, course_seconds(course));
    return true;
}

static bool reset_one(Line *line, const char *name, size_t length, Error *error) {
    Phrase word;
    size_t dashes = strspn(name, "-");
    snprintf(word.text, sizeof word.text, "--%.*s", (int)(length - dashes), name + dashes);
    const Option *option = option_find(word.text, strlen(word.text), COMMAND_WINDOW);
    if (!option || length == dashes)
        return fail_usage(error, "%s: '%.*s' is no option; give names, as in %s water,wireframe",
                          PATH_RESET, (int)length, name, PATH_RESET);
    if (!option_varies(option))
        return fail_usage(error, "%s: %s cannot change during a film", PATH_RESET, option->name);
    Options defaults = options_defaults();
    option_copy(option, &line->options, &defaults);
    option_set_add(&line->given, option);
    return true;
}

static bool is_reset(const char *word) {
    return strcmp(word, PATH_RESET) == 0 || text_starts_with(word, PATH_RESET "=");
}

static bool take_reset(Line *line, Reader *reader, Error *error) {
    const char *names = strchr(*reader->next++, '=');
    if (names)
        names++;
    else
        names = reader->next < reader->end ? *reader->next++ : "";
    for (;;) {
        size_t length = strcspn(names, ",");
        if (!reset_one(line, names, length, error))
            return false;
        if (names[length] == '\0')
            return true;
        names += length + 1;
    }
}

// `owner` keeps the value's text.
static bool take_option(Line *line, Reader *reader, Options *owner, Error *error) {
    Argument argument;
    if (!reader_take(reader, &argument, error))
        return false;
    const Option *option = argument.option;
    if (!option)
        return fail_usage(error,
                          "'%s' is not an option; maps go on the command line, and a value with "
                          "a space goes in quotes",
                          argument.text ? argument.text : "--");
    if (!option_applies(option, COMMAND_WINDOW) || option->in_scene == SCENE_REFUSES)
        return fail_usage(error, "%s: is not part of a view, so it cannot stand in a key",
                          option->name);
    option_set_add(&line->given, option);
    if (!argument_keep(&argument, owner->path, owner, error))
        return false;
    return argument_store(argument, &line->options, error);
}

// An eye means another thing from the top, and a target means nothing. So a key that gives --top
// starts from no camera, and one that gives a target without it leaves the top.
static void renew_camera(Line *line, const Options *options) {
    const Option *top = option_named("--top"), *target = option_named("--target");
    if (line->options.view.top && !options->view.top) {
        option_set_add(&line->given, option_named("--eye"));
        option_set_add(&line->given, target);
    } else if (!isnan(line->options.view.target[0])) {
        option_set_add(&line->given, top);
    }
}

// All the lines

typedef struct {
    Options *options;
    OptionSet outranked; // by the command line
    OptionSet settled;   // for the whole film
    OptionSet told;      // of, in a notice
    Phrase replaced;     // the options of the command line that the first key gives anew
} Reading;

static void take_varying(Reading *reading, const Line *line, const Option *option) {
    Options *options = reading->options;
    bool is_replaced = options->film.course.count == 0 && !option_is_default(option, options) &&
                       !option_same(option, options, &line->options);
    if (is_replaced)
        text_append(reading->replaced.text, sizeof reading->replaced.text, "%s%s",
                    *reading->replaced.text ? ", " : "", option->name);
    option_copy(option, options, &line->options);
}

static void tell_of_fixed(Reading *reading, const Line *line, const Option *option,
                          const char *outcome) {
    Options *options = reading->options;
    if (!option_set_has(&reading->told, option))
        notices_add(&options->notices, "%s: line %d: %s %s", options->path, line->number,
                    option->name, outcome);
    option_set_add(&reading->told, option);
}

static void take_fixed(Reading *reading, Line *line, const Option *option) {
    Options *options = reading->options;
    bool is_settled = option_set_has(&reading->settled, option);
    option_set_add(&reading->settled, option);
    if (option_same(option, options, &line->options))
        return;
    if (option_set_has(&reading->outranked, option)) {
        if (option->in_path != PATH_UNRECORDED)
            tell_of_fixed(reading, line, option,
                          "differs from the command line's, which the film takes instead");
        return;
    }
    if (is_settled) {
        tell_of_fixed(reading, line, option, "cannot change during a film, so the first one holds");
        return;
    }
    if (options->film.course.count > 0)
        tell_of_fixed(reading, line, option,
                      "cannot change during a film, so it holds from the start");
    option_copy(option, options, &line->options);
    if (option->kind->is_paths) // which have a new owner
        memset((char *)&line->options + option->offset, 0, option->size);
}

static bool add_key(Reading *reading, Line *line, Error *error) {
    Options *options = reading->options;
    renew_camera(line, options);
    for (const Option *option = option_table; option->name; option++) {
        if (!option_set_has(&line->given, option) || !option_applies(option, COMMAND_WINDOW))
            continue;
        if (option_varies(option))
            take_varying(reading, line, option);
        else
            take_fixed(reading, line, option);
    }
    if (!options_check(options, error))
        return false;
    Course *course = &options->film.course;
    if (!reserve(&course->keys, &course->capacity, (size_t)course->count + 1, sizeof(CourseKey),
                 error))
        return false;
    if (course->count == 0 && *reading->replaced.text)
        notices_add(&options->notices, "%s: line %d: the first key replaces what was given for %s",
                    options->path, line->number, reading->replaced.text);
    course->keys[course->count++] = (CourseKey){.time_s = line->time_s, .options = options->view};
    return true;
}

static bool read_line(Reading *reading, Reader reader, int number, Error *error) {
    Line line = {.number = number, .options = options_defaults()};
    bool ok = read_time(&line, *reader.next++, &reading->options->film.course, error);
    while (ok && reader.next < reader.end)
        ok = is_reset(*reader.next) ? take_reset(&line, &reader, error)
                                    : take_option(&line, &reader, reading->options, error);
    if (ok)
        ok = add_key(reading, &line, error);
    options_free(&line.options);
    return ok;
}

static bool read_lines(Reading *reading, const Words *words, Error *error) {
    const char *const *texts = (const char *const *)words->texts.items;
    for (int first = 0, end = 0; first < words->texts.count; first = end) {
        while (end < words->texts.count && words->lines[end] == words->lines[first])
            end++;
        Reader reader = {.next = texts + first, .end = texts + end, .command = COMMAND_RENDER};
        if (!read_line(reading, reader, words->lines[first], error))
            return words_fail_on_line(words->lines[first], error);
    }
    return true;
}

// The course

static bool is_within(const Option *option, size_t offset, size_t size) {
    return option->offset >= offset && option->offset < offset + size;
}

static void list_channels(Course *course) {
    size_t view = offsetof(Options, view.view);
    for (const Option *option = option_table; option->name; option++) {
        bool glides = option->in_path == PATH_GLIDES || option->in_path == PATH_TURNS;
        if (!glides || !is_within(option, view, sizeof(View)))
            continue; // the eye and the target are the camera's to move
        for (size_t at = 0; at < option->size && course->channel_count < MAX_CHANNELS;
             at += sizeof(double))
            course->channels[course->channel_count++] =
                (Channel){.offset = option->offset - view + at,
                          .least = option->min,
                          .is_azimuth = option->in_path == PATH_TURNS && at == 0};
    }
}

// What holds for the whole film may have come after the first key.
static void spread_fixed(Options *options) {
    size_t view = offsetof(Options, view);
    const Course *course = &options->film.course;
    for (const Option *option = option_table; option->name; option++) {
        if (option_varies(option) || !is_within(option, view, sizeof(ViewOptions)))
            continue;
        for (int key = 0; key < course->count; key++)
            memcpy((char *)&course->keys[key].options + (option->offset - view),
                   option_field(option, options), option->size);
    }
}

bool path_text_read(Options *options, const char *text, const OptionSet *given, Error *error) {
    Reading reading = {.options = options, .outranked = *given};
    Options defaults = options_defaults();
    for (const Option *option = option_table; option->name; option++)
        if (!option_same(option, options, &defaults))
            option_set_add(&reading.outranked, option);
    Words words;
    bool ok = words_split(&words, text, error) && read_lines(&reading, &words, error);
    words_free(&words);
    Course *course = &options->film.course;
    if (!ok || course->count == 0)
        return ok;
    list_channels(course);
    spread_fixed(options);
    options->view = course->keys[0].options;
    return true;
}

bool path_file_read(Options *options, const OptionSet *given, Error *error) {
    char *text = words_read_file(options->path, "path", error);
    bool ok = text && path_text_read(options, text, given, error);
    free(text);
    if (ok && options->film.course.count == 0)
        ok = fail_usage(error, "has no keys; press Y in the window to add one");
    return ok ? true : fail_in(error, options->path);
}
