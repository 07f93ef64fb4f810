// What a still or a film says over the terrain.
#pragma once

#include "scene/scenery.h"
#include "ui/canvas.h"

// Fills the canvas with the view's legend and title, the names of zones, and if they are wanted the
// date and the names of the maps.
void captions_draw(Canvas *canvas, const Scenery *scenery, const View *view, bool with_names);

// A line on a panel, in a style that has a max_width. Returns where the next one goes.
Point caption_line(Canvas *canvas, Point at, TextStyle style, const char *text);
