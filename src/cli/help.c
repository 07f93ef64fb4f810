#include "cli/help.h"

#include "options/table.h"
#include "viewer/viewer.h"

static void print_usage(FILE *file, CommandId command) {
    Phrase usage = command_invocation(command);
    text_append(usage.text, sizeof usage.text, " %s", command_texts[command].arguments);
    fprintf(file, "  %-35s %s\n", usage.text, command_texts[command].summary);
}

static void print_option(FILE *file, const Option *option, CommandId command) {
    Phrase usage;
    snprintf(usage.text, sizeof usage.text, "%s %s", option->name,
             option->value ? option->value : "");
    bool needs_page = command == COMMAND_EXPORT && option->needs_page;
    fprintf(file, "  %-22s %s%s\n", usage.text, needs_page ? ".html: " : "", option->help);
    if (option->choices)
        fprintf(file, "  %-22s one of%s\n", "", option_allowed_values(option).text);
}

static void print_options(FILE *file, CommandId command) {
    const char *heading = NULL; // waits for the first option of its group that applies
    for (const Option *option = option_table; option->name; option++) {
        if (option->heading)
            heading = option->heading;
        if (!option_applies(option, command))
            continue;
        if (heading)
            fprintf(file, "\n%s:\n", heading);
        heading = NULL;
        print_option(file, option, command);
    }
}

void help_print_keys(FILE *file) {
    HelpLine lines[MAX_HELP_LINES];
    int count = viewer_help(NULL, lines);
    for (int i = 0; i < count; i++) {
        if (*lines[i].keys)
            fprintf(file, "    %-20s %s\n", lines[i].keys, lines[i].text);
        else
            fprintf(file, "  %s\n", lines[i].text);
    }
}

static void print_general_help(FILE *file) {
    fputs("terramorph shows one heightmap turning into the next.\n\nUsage:\n", file);
    for (CommandId id = 0; id < COMMAND_COUNT; id++)
        print_usage(file, id);
    print_options(file, COMMAND_WINDOW);
    fputs("\nIn the window:\n", file);
    help_print_keys(file);
    fputs("\nEach command lists its own options: terramorph render --help\n", file);
}

void help_print(FILE *file, CommandId command) {
    if (command == COMMAND_WINDOW) {
        print_general_help(file);
        return;
    }
    fputs("Usage:\n", file);
    print_usage(file, command);
    print_options(file, command);
}
