// Measures the change from a project's first map to its second, and may write it.
#pragma once

#include "jobs/project.h"

// Zero is the default throughout.
typedef struct {
    double threshold_m;
    const char *path;  // of a GeoTIFF of the difference, or of a PNG figure; NULL for neither
    double range_m[2]; // the loss and gain that take the figure's strongest colours; 0 to fit them
} DiffOptions;

typedef struct {
    Change change;
    Medians medians;
} DiffResult;

// Whether an output may have this name.
bool diff_can_write(const char *path);

// Fails if no sample is valid in both maps. The output appears whole or not at all, and replaces no
// input. The log gets a notice for anything that casts doubt on the figures.
bool diff_project(const Project *project, const DiffOptions *options, DiffResult *result, Log *log,
                  Error *error);
