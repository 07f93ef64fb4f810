// The files beside a new heightmap that would bear on how it reads, or it on how they do.
#pragma once

#include "base/log.h"
#include "platform/output.h"

// An old world file or header of the same name may be another map's, so it is never removed. The
// output is refused if terramorph would misread it, and gets a notice if only a GIS might.
// `path` names the newest of the outputs, and `is_placed` says that it holds its own
// georeferencing.
bool neighbours_check(const Outputs *outputs, const char *path, bool is_placed, Notices *notices,
                      Error *error);
