// Writes Unreal's raw heightmap: 16-bit samples with no header, and a JSON sidecar with the size.
#pragma once

#include "base/log.h"
#include "platform/output.h"

// The next samples, top row first. Write errors are left in the stream.
void r16_write_samples(FILE *file, const uint16_t *samples, size_t count);

// Adds the sidecar of the raw file at `path` to the outputs, unless that would change how another
// file reads.
bool r16_write_sidecar(Outputs *outputs, const char *path, int cols, int rows, Notices *notices,
                       Error *error);
