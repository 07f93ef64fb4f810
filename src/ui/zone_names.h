// The names of zones, on the ground that they cover.
#pragma once

#include "scene/scenery.h"
#include "ui/canvas.h"

// Names those that are in sight and large enough, the largest first, clear of each other and of
// all that the canvas already holds.
void zone_names_draw(Canvas *canvas, const Scenery *scenery, const View *view);
