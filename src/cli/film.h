// terramorph render, for one loop of the timeline.
#pragma once

#include "cli/studio.h"
#include "platform/output.h"

// Whether the name asks for numbered frames, or for a film.
bool output_is_numbered(const char *path);
bool output_is_film(const char *path);

bool write_film(Studio *studio, const Options *options, Outputs *outputs, Error *error);
