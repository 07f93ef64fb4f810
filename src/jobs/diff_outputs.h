// The files that a diff writes.
#pragma once

#include "jobs/diff.h"
#include "platform/output.h"

// Tries their names, so that a bad one fails before the long work.
bool diff_check_outputs(const Project *project, const DiffOptions *options, Notices *notices,
                        Error *error);

// It also finds the medians of the whole, from the same reads where it can.
bool diff_write_outputs(DiffResult *result, const DiffOptions *options, Outputs *outputs,
                        Progress *progress, Error *error);
