// What a still or a film says over the terrain.
#pragma once

#include "scene/scenery.h"
#include "ui/canvas.h"

typedef enum {
    LABELS_DATE, // alone, if there is one; and not in a data mode or a wipe
    LABELS_ALL,  // the date and the names of the maps
    LABELS_NONE,
} Labels;

// Fills the canvas with the view's legend and title, the names of zones, and the labels.
void captions_draw(Canvas *canvas, const Scenery *scenery, const View *view, Labels labels);

// A line on a panel, in a style that has a max_width. Returns where the next one goes.
Point caption_line(Canvas *canvas, Point at, TextStyle style, const char *text);
