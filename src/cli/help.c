#include "cli/help.h"

#include "base/text.h"
#include "viewer/app.h"

void help_allowed_values(const Option *option, char text[HELP_TEXT_SIZE]) {
    text[0] = '\0';
    if (option->min < option->max && isfinite(option->max) && !option->choices)
        snprintf(text, HELP_TEXT_SIZE, ", from %g to %g", option->min, option->max);
    for (int i = 0; option->choices && option->choices[i]; i++) {
        const char *joint = i == 0 ? ": " : (option->choices[i + 1] ? ", " : " or ");
        text_append(text, HELP_TEXT_SIZE, "%s%s", joint, option->choices[i]);
    }
}

static void print_usage(FILE *file, const CommandText *command) {
    char line[HELP_TEXT_SIZE];
    snprintf(line, sizeof line, "%s%s%s", command->name ? command->name : "",
             command->name ? " " : "", command->arguments);
    fprintf(file, "  terramorph %-24s %s\n", line, command->summary);
}

static void print_options(FILE *file, CommandId command) {
    const char *heading = NULL;
    for (const Option *option = option_table; option->name; option++) {
        heading = option->heading ? option->heading : heading;
        if (!option_applies(option, command))
            continue;
        if (heading)
            fprintf(file, "\n%s:\n", heading);
        heading = NULL;
        char text[HELP_TEXT_SIZE];
        snprintf(text, sizeof text, "%s %s", option->name, option->value ? option->value : "");
        fprintf(file, "  %-22s %s\n", text, option->help);
        if (option->choices) {
            help_allowed_values(option, text);
            fprintf(file, "  %-22s one of%s\n", "", text);
        }
    }
}

void help_print(FILE *file, CommandId command) {
    bool is_general = command == COMMAND_WINDOW;
    fputs(is_general ? "terramorph shows one heightmap turning into the next.\n\nUsage:\n"
                     : "Usage:\n",
          file);
    for (int id = 0; id < COMMAND_COUNT; id++)
        if (is_general || id == (int)command)
            print_usage(file, &command_texts[id]);
    print_options(file, command);
    if (is_general) {
        fputs("\nIn the window:\n", file);
        app_print_keys(file);
        fputs("\nEach command lists its own options: terramorph render --help\n", file);
    }
}
