// The commands. Each prints its results on stdout and its notices on stderr.
#pragma once

#include <stdio.h>

#include "cli/terminal.h"
#include "jobs/project.h"
#include "options/options.h"

bool command_window(const Options *options, Error *error);
bool command_render(const Options *options, Error *error);
bool command_info(const Options *options, Error *error);
bool command_probe(const Options *options, Error *error);
bool command_diff(const Options *options, Error *error);
bool command_profile(const Options *options, Error *error);
bool command_export(const Options *options, Error *error);
bool command_bench(const Options *options, Error *error);

// Loads what the options ask for, and reports the notices.
Project *command_open(const Options *options, Error *error);

// The dialogue of `probe`: answers each line of `in` on `out`.
bool probe_lines(const Surface *surface, Coords coords, FILE *in, FILE *out, Error *error);
