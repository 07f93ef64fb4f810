// Aligns a project's later maps to its first.
#pragma once

#include "jobs/project.h"

// Fits each map's move on the terrain as it is, and then loads the terrain again with those, so
// that every map is resampled only once. The grid stays the same.
bool align_project(Project *project, Log *log, Error *error);
