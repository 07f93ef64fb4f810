// Measures the change across a project's maps, or one map from a base, and may write it.
#pragma once

#include "jobs/project.h"

typedef enum { DIFF_CSV, DIFF_TIFF, DIFF_PNG, DIFF_OUTPUTS } DiffOutput;

// DIFF_OUTPUTS if no output may have this name.
DiffOutput diff_output_of(const char *path);

typedef enum { FROM_MAPS, FROM_LEVEL, FROM_TOES } BaseKind;

// Zero is the default throughout.
typedef struct {
    double threshold_m;
    Since since;
    const MapPair *pair; // the only one to measure; or NULL
    BaseKind base;
    double level_m;
    const char *paths[DIFF_OUTPUTS]; // NULL where none is wanted
    double range_m[2]; // the loss and gain that take the figure's strongest colours; 0 to fit them
    const char *title;
    Size size; // of the figure
} DiffOptions;

// Zero is empty. It must stay where it is, and borrows from the project.
typedef struct {
    Base base;
    int count; // of steps: one for each map but the first, or one from the base or for a pair
    // Up to each of those maps, from the one before and from the first. Not all are measured.
    Comparison from_previous[MAX_MAPS], from_first[MAX_MAPS];
    const Comparison *steps; // whichever of the two the options ask for
    const Comparison *whole; // the last map against the first
} DiffResult;

// Fails if a pair has no sample in both maps, unless it is one of a series. The outputs appear
// whole or not at all, and replace no input. The log gets a notice for anything that casts doubt on
// the figures. Whether or not it succeeds, call diff_result_free.
bool diff_project(const Project *project, const DiffOptions *options, DiffResult *result, Log *log,
                  Error *error);
void diff_result_free(DiffResult *result);
