// The command line. One table of options feeds the parser and the help.
#pragma once

#include "scene/view.h"
#include "terrain/load.h"

typedef enum {
    COMMAND_WINDOW,
    COMMAND_RENDER,
    COMMAND_INFO,
    COMMAND_PROBE,
    COMMAND_DIFF,
    COMMAND_EXPORT,
    COMMAND_BENCH,
    COMMAND_COUNT
} CommandId;

// Strings point into argv.
typedef struct {
    CommandId command;
    Paths maps;
    LoadOptions load;
    ViewOptions view;
    const char *output, *depth;
    Size heightmap_size; // 0 for the grid's
    int frames;
    double threshold_m;
    struct {
        double fps, orbit_deg;
        bool labels;
    } film;
    struct {
        double max_error_m; // NaN if not given
        int max_triangles;
        double print_width_mm, print_base_mm;
    } mesh;
    bool json, help, version;
} Options;

// On failure the error is one of usage. Either way, call options_free.
bool options_parse(Options *options, int argc, const char *const *argv, Error *error);
void options_free(Options *options);

typedef struct Option Option;

// Stores the value in the option's field. False if the text is not a value that it takes.
typedef bool ParseValue(const Option *option, const char *text, void *field);

struct Option {
    const char *name;
    const char *value; // how the help shows it; NULL for a switch
    const char *help;
    unsigned commands; // a bit for each CommandId that takes it
    size_t offset;     // of its field in Options
    ParseValue *parse;
    double min, max;            // of each number in the value
    const char *const *choices; // the words that it takes, ending in NULL
    const char *heading;        // starts a group in the help
};

// Ends with a row that has no name.
extern const Option option_table[];

static inline bool option_applies(const Option *option, CommandId command) {
    return option->commands >> command & 1U;
}

typedef struct {
    const char *name; // NULL for the window
    const char *arguments, *summary;
} CommandText;

extern const CommandText command_texts[COMMAND_COUNT];
