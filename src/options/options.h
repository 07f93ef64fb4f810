// The command line, parsed into one struct and printed back from it. options/table.c drives both.
#pragma once

#include <stdio.h>

#include "jobs/bench.h"
#include "jobs/export/export.h"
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

// Strings point into argv, or into its own words.
typedef struct {
    CommandId command;
    Paths maps;
    Bytes parcel; // in a page, what stands for the maps and for all that is read with them
    LoadOptions load;
    ViewOptions view;
    const char *output, *depth;
    Paths outputs;    // of the commands that write one of each ending
    Size figure_size; // 0 to suit what it shows
    BenchOptions bench;
    double threshold_m;
    double base_m;    // NaN if not given, and INFINITY for each zone's toe
    const char *line; // of a profile: coordinates, or a file
    double step_m;    // along it; 0 for the cell
    int coords;       // a Coords
    FilmOptions film;
    const char *path; // the file of the film's course
    Notices notices;  // about that file
    ExportSettings export;
    bool json, help, version;
    bool is_from_desktop; // so there is no terminal for errors to show in
    const char *scene;
    Paths words;        // that were read from it, or from the path
    Paths scene_extras; // its comments, and its options for other commands: a line each
} Options;

// What an empty command line gives.
Options options_defaults(void);

// Reads a command line, and any scene and path that it names. Whether or not it succeeds, call
// options_free.
bool options_parse(Options *options, int argc, const char *const *argv, Error *error);
void options_free(Options *options);

// Whether the values suit each other and the number of maps. Parsing has seen to it.
bool options_check(const Options *options, Error *error);

// What they ask to have loaded. It borrows their paths.
Request options_request(const Options *options);

// Prints one line that a shell and options_parse turn back into the same options: those of the
// command that differ from their defaults, and those that are always printed. It leaves out the
// command and the maps.
void options_print(FILE *file, const Options *options);
