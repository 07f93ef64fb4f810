// What a rendered picture carries over the terrain.
#pragma once

#include "scene/scenery.h"
#include "ui/canvas.h"

// Starts the canvas anew, with the mode's legend and, if asked, the names of the maps on show.
void captions_draw(Canvas *canvas, const Terrain *terrain, const View *view, bool with_names);
