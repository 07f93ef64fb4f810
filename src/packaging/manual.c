// Writes the man page or the bash completion from the table of options, so that neither can drift.
#include <string.h>

#include "cli/help.h"
#include "options/table.h"

// Text for roff, in which a hyphen and a backslash are special.
static void put_roff(const char *text) {
    for (; *text; text++) {
        if (*text == '-')
            fputs("\\-", stdout);
        else if (*text == '\\')
            fputs("\\e", stdout);
        else
            putchar(*text);
    }
}

static void put_entry(const char *bold, const char *plain, const char *description) {
    fputs(".TP\n\\fB", stdout);
    put_roff(bold);
    fputs("\\fR ", stdout);
    put_roff(plain ? plain : "");
    fputs("\n\\&", stdout);
    put_roff(description);
    putchar('\n');
}

static void put_option(const Option *option) {
    if (option->heading)
        printf(".SS %s\n", option->heading);
    put_entry(option->name, option->value, option->help);
    if (option->choices) {
        fputs(".br\nOne of", stdout);
        put_roff(option_allowed_values(option).text);
        puts(".");
    }
    if (option->commands != (1U << COMMAND_COUNT) - 1)
        printf(".br\nFor %s%s.\n", command_list(option->commands).text,
               option->needs_page ? "; for export only to an .html" : "");
}

static void put_man_page(void) {
    puts(".TH TERRAMORPH 1 \"\" \"terramorph " TERRAMORPH_VERSION "\"\n"
         ".SH NAME\nterramorph \\- see, measure and export how a terrain changed\n"
         ".SH SYNOPSIS");
    for (CommandId id = 0; id < COMMAND_COUNT; id++)
        put_entry(command_invocation(id).text, command_texts[id].arguments,
                  command_texts[id].summary);
    puts(".SH DESCRIPTION\n"
         "terramorph opens heightmaps and elevation models, puts them on one grid, and shows each\n"
         "turning into the next. Lengths are metres; X is east, Y up and Z south.\n"
         ".SH OPTIONS");
    for (const Option *option = option_table; option->name; option++)
        put_option(option);
    puts(".SH KEYS\n.nf");
    help_print_keys(stdout);
    puts(".fi\n.SH ENVIRONMENT");
    put_entry("TERRAMORPH_RENDERER", NULL,
              "gpu or software: draw as for that kind of renderer, whatever the driver is");
    put_entry("TERRAMORPH_THREADS", NULL, "how many threads to use; by default, one for each core");
    puts(".SH EXIT STATUS\n0 on success, 1 on failure, and 2 for bad usage.\n"
         ".SH SEE ALSO\nThe manual in share/doc/terramorph under the installation prefix.");
}

static bool repeats_a_name(const Option *option) {
    const Option *first = option_table;
    while (strcmp(first->name, option->name) != 0)
        first++;
    return first != option;
}

// What may follow each option that takes a value. Files are left to bash.
static void put_values(void) {
    for (const Option *option = option_table; option->name; option++) {
        if (!option->value || option->kind->is_file || repeats_a_name(option))
            continue;
        printf("    %s) compopt +o default 2>/dev/null; words='", option->name);
        if (option->kind->is_choice)
            for (int i = 0; option_choice(option, i); i++)
                printf("%s ", option_choice(option, i));
        puts("' ;;");
    }
}

static void put_completion(void) {
    puts("# shellcheck shell=bash\n"
         "_terramorph() {\n"
         "    local current=$2 previous=$3 words='' options\n"
         "    case ${COMP_WORDS[1]} in");
    for (int id = COMMAND_COUNT - 1; id >= 0; id--) { // the window matches anything, so it is last
        printf("    %s) options='", command_texts[id].name ? command_texts[id].name : "*");
        for (const Option *option = option_table; option->name; option++)
            if (option_applies(option, (CommandId)id))
                printf("%s ", option->name);
        puts("' ;;");
    }
    puts("    esac\n    [[ $current == -* ]] && words=$options\n    case $previous in");
    put_values();
    fputs("    esac\n    ((COMP_CWORD == 1)) && words+='", stdout);
    for (int id = 0; id < COMMAND_COUNT; id++)
        printf(" %s", command_texts[id].name ? command_texts[id].name : "");
    puts("'\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$current\")\n"
         "    if ((COMP_CWORD == 1)); then\n"
         "        mapfile -t -O ${#COMPREPLY[@]} COMPREPLY < <(compgen -f -- \"$current\")\n"
         "    fi\n"
         "}\n"
         "complete -o default -o filenames -F _terramorph terramorph");
}

int main(int argc, char **argv) {
    if (argc != 3 || !freopen(argv[2], "w", stdout)) {
        fputs("usage: write-manual man|bash FILE\n", stderr);
        return 2;
    }
    if (strcmp(argv[1], "man") == 0)
        put_man_page();
    else
        put_completion();
    return fclose(stdout) != 0;
}
