// The part of project_open that reads files.
#pragma once

#include "jobs/project.h"

// Into a zeroed project. Whether or not it succeeds, close that.
bool project_load(Project *project, const Request *request, Log *log, Error *error);
