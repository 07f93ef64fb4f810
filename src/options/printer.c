#include "options/printer.h"

#include <string.h>

#include "options/words.h"
#include "platform/shell.h"

ValueText option_text(const Option *option, const Options *options) {
    ValueText value;
    value.text[0] = '\0';
    option->kind->print(option, option_field(option, options), &value);
    return value;
}

bool option_is_default(const Option *option, const Options *options) {
    Options defaults = options_defaults();
    return option_same(option, options, &defaults);
}

bool option_same(const Option *option, const Options *a, const Options *b) {
    if (!option->kind->is_paths)
        return strcmp(option_text(option, a).text, option_text(option, b).text) == 0;
    const Paths *first = option_field(option, a), *second = option_field(option, b);
    if (first->count != second->count)
        return false;
    for (int i = 0; i < first->count; i++)
        if (strcmp(first->items[i], second->items[i]) != 0)
            return false;
    return true;
}

void options_list(const Options *options, ArgumentSink *take, void *context) {
    for (const Option *option = option_table; option->name; option++) {
        if (!option_applies(option, options->command))
            continue;
        if (option->kind->is_paths) {
            const Paths *paths = option_field(option, options);
            for (int i = 0; i < paths->count; i++)
                take(context, (Argument){.option = option, .text = paths->items[i]});
        } else if (option->is_always_printed || !option_is_default(option, options)) {
            ValueText value = option_text(option, options);
            take(context, (Argument){.option = option, .text = option->value ? value.text : NULL});
        }
    }
}

static void print_quoted(FILE *file, Argument argument, void (*quote)(FILE *, const char *)) {
    fputs(argument.option->name, file);
    if (!argument.text)
        return;
    fputc(' ', file);
    quote(file, argument.text);
}

void argument_print(FILE *file, Argument argument) {
    print_quoted(file, argument, word_print);
}

typedef struct {
    FILE *file;
    bool is_begun;
} Line;

static void print_on_line(void *context, Argument argument) {
    Line *line = context;
    if (line->is_begun)
        fputc(' ', line->file);
    line->is_begun = true;
    print_quoted(line->file, argument, shell_print_word);
}

void options_print(FILE *file, const Options *options) {
    options_list(options, print_on_line, &(Line){.file = file});
    fputc('\n', file);
}
