// The commands. Each prints its results on stdout and its notices on stderr.
#pragma once

#include <stdio.h>

#include "cli/options.h"
#include "cli/terminal.h"
#include "jobs/project.h"

bool command_window(const Options *options, Error *error);
bool command_render(const Options *options, Error *error);
bool command_info(const Options *options, Error *error);
bool command_probe(const Options *options, Error *error);
bool command_diff(const Options *options, Error *error);
bool command_profile(const Options *options, Error *error);
bool command_export(const Options *options, Error *error);
bool command_bench(const Options *options, Error *error);

// What the options ask to have loaded. It borrows their paths.
Request command_request(const Options *options);

// Loads that, and reports the notices.
Project *command_open(const Options *options, Error *error);

// The dialogue of `probe`: answers each line of `in` on `out`.
bool probe_lines(const Surface *surface, Coords coords, FILE *in, FILE *out, Error *error);
