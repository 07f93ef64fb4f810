// Writes Unreal's raw heightmap.
#pragma once

#include "base/log.h"
#include "formats/picture.h"
#include "platform/output.h"

// Writes 16-bit grey samples to the stream of the newest output, whose name is `path`, and adds the
// JSON sidecar to the outputs, unless that would change how another file reads.
bool r16_write(Outputs *outputs, FILE *file, const char *path, const Picture *picture,
               Notices *notices, Error *error);
