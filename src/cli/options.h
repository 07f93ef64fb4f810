// The command line, parsed into one struct and printed back from it. cli/table.c drives both.
#pragma once

#include <stdio.h>

#include "jobs/render.h"

typedef enum {
    COMMAND_WINDOW,
    COMMAND_RENDER,
    COMMAND_INFO,
    COMMAND_PROBE,
    COMMAND_DIFF,
    COMMAND_PROFILE,
    COMMAND_EXPORT,
    COMMAND_BENCH,
    COMMAND_COUNT
} CommandId;

typedef enum { COORDS_WORLD, COORDS_MAP } Coords;

// Strings point into argv.
typedef struct {
    CommandId command;
    Paths maps;
    LoadOptions load;
    ViewOptions view;
    const char *output, *depth;
    Size heightmap_size; // 0 for the grid's
    Paths outputs;       // of the commands that write one of each ending
    Size figure_size;    // 0 to suit what it shows
    int frames;
    double threshold_m;
    double base_m;    // NaN if not given, and INFINITY for each zone's toe
    const char *line; // of a profile: coordinates, or a file
    double step_m;    // along it; 0 for the cell
    int coords;       // a Coords
    FilmOptions film;
    struct {
        double max_error_m; // NaN if not given
        int max_triangles;
        double print_width_mm, print_base_mm;
    } mesh;
    bool json, help, version;
} Options;

// What an empty command line gives.
Options options_defaults(void);

// On failure the error is one of usage. Either way, call options_free.
bool options_parse(Options *options, int argc, const char *const *argv, Error *error);
void options_free(Options *options);

// Prints one line that a shell and options_parse turn back into the same options: those of the
// command that differ from their defaults, and those that are always printed. It leaves out the
// command and the maps.
void options_print(FILE *file, const Options *options);
