// The interactive window.
#pragma once

#include <stdio.h>

#include "scene/view.h"
#include "terrain/load.h"

// Prints a notice or an error with its remedy, and gives the same words for the window.
typedef void Tell(const Notice *notice, char words[MESSAGE_SIZE]);

// Opens the maps in a window, and returns when the user closes it.
bool app_run(const Paths *maps, const LoadOptions *load, const ViewOptions *view, Tell *tell,
             Error *error);

// Lists the keys and what they do.
void app_print_keys(FILE *file);
