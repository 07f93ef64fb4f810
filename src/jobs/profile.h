// Takes the heights of a project's maps along a line, and writes them as a table or a plot.
#pragma once

#include "jobs/line.h"
#include "jobs/project.h"
#include "ui/figures/page.h"

typedef struct {
    const Outlines *line;  // from jobs/line.h
    const char *line_name; // for notices
    bool is_drawn;         // so there is no doubt of its coordinates
    double step_m;         // 0 for the cell
    const Paths *outputs;  // .csv and .png
    FILE *stream;          // takes the table if there are no outputs
    FigureOptions figure;
} ProfileOptions;

// Whether an output may have this name.
bool profile_can_write(const char *path);

// The outputs appear whole or not at all, and replace no input.
bool profile_project(const Project *project, const ProfileOptions *options, Log *log, Error *error);
