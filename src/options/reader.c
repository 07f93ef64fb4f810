#include "options/reader.h"

#include <string.h>

#include "jobs/line.h"
#include "platform/shell.h"

// NULL when there are no more.
static const char *take_word(Reader *reader) {
    return reader->next < reader->end ? *reader->next++ : NULL;
}

static bool fail_unknown(const char *word, size_t length, CommandId command, Error *error) {
    const Option *nearest = option_nearest(word, length, command);
    Phrase hint = {""};
    if (nearest)
        text_append(hint.text, sizeof hint.text, "did you mean %s? See", nearest->name);
    return fail_usage(error, "%.*s: unknown option; %s %s --help", (int)length, word,
                      nearest ? hint.text : "see", command_invocation(command).text);
}

// The option's value follows an equals sign in its word, or is the next word.
static bool take_option(Reader *reader, const char *word, Argument *argument, Error *error) {
    size_t length = strcspn(word, "=");
    const Option *option = option_find(word, length, reader->command);
    if (!option)
        return fail_unknown(word, length, reader->command, error);
    const char *text = word[length] == '=' ? word + length + 1 : NULL;
    if (text && !option->value)
        return fail_usage(error, "%s: takes no value", option->name);
    if (!text && option->value) {
        text = take_word(reader);
        if (!text)
            return fail_usage(error, "%s: needs a value: %s", word, option->value);
    }
    *argument = (Argument){.option = option, .text = text};
    return true;
}

bool reader_take(Reader *reader, Argument *argument, Error *error) {
    const char *word = take_word(reader);
    if (word && !reader->is_past_options && strcmp(word, "--") == 0) {
        reader->is_past_options = true;
        word = take_word(reader);
    }
    *argument = (Argument){.text = word};
    bool is_option = word && !reader->is_past_options && word[0] == '-' && word[1] != '\0';
    return !is_option || take_option(reader, word, argument, error);
}

bool argument_store(Argument argument, Options *options, Error *error) {
    const Option *option = argument.option;
    if (option->kind->parse(option, argument.text, (char *)options + option->offset))
        return true;
    return fail_usage(error, "%s: '%s' will not do; give %s%s", option->name, argument.text,
                      option->value, option_allowed_values(option).text);
}

bool argument_is_path(Argument argument) {
    if (!argument.option)
        return true;
    if (argument.option->kind == &line_kind)
        return !line_is_typed(argument.text);
    return argument.option->kind->is_file;
}

bool argument_keep(Argument *argument, const char *file, Options *owner, Error *error) {
    const char *text = argument->text;
    if (!text)
        return true;
    Path path;
    if (argument_is_path(*argument) && *text != '\0') {
        path = path_from_user(text);
        if (!path_is_absolute(path.text))
            path = path_with_ending(path_without_name(file).text, path.text);
        text = path.text;
    }
    argument->text = paths_keep(&owner->words, text, error);
    return argument->text != NULL;
}
