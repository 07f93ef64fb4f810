// The interactive window.
#pragma once

#include <stdio.h>

#include "scene/view.h"
#include "terrain/load.h"

// Opens the maps in a window, and returns when the user closes it.
bool app_run(const Paths *maps, const LoadOptions *load, const ViewOptions *view, Error *error);

// Lists the keys and what they do.
void app_print_keys(FILE *file);
