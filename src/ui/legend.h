// The marks that make a picture a map: colour legends, a scale bar and a north arrow.
#pragma once

#include "scene/scenery.h"
#include "ui/canvas.h"

enum { LEGEND_WIDTH = 240, LEGEND_HEIGHT = 56 };

// The scale of the change or slope mode, with its top left corner at a point.
void legend_scale(Canvas *canvas, Point at, Mode mode, ChangeScale scale, Colour ink);

// Whether the view has a scale or lines to explain.
bool legend_is_needed(const View *view);

// The view's legend, if it needs one, on a panel whose bottom right corner is at a point.
void legend_panel(Canvas *canvas, Point corner, const Terrain *terrain, const View *view);

// A bar of a round length, no wider than a legend, that starts at a point.
void legend_scale_bar(Canvas *canvas, Point at, double metres_per_point, Colour ink);

// Points north for a camera with this yaw.
void legend_compass(Canvas *canvas, Point centre, double yaw, Colour ink);
