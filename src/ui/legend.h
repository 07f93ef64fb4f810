// The marks that make a picture a map: colour legends and a north arrow.
#pragma once

#include "scene/scenery.h"
#include "ui/canvas.h"

enum { LEGEND_WIDTH = 240, LEGEND_HEIGHT = 56 };

// Whether the view has a scale or lines to explain.
bool legend_is_needed(const View *view);

// The view's legend, if it needs one, on a panel whose bottom right corner is at a point. Returns
// its height.
float legend_panel(Canvas *canvas, Point corner, const Terrain *terrain, const View *view);

// Points north for a camera with this yaw.
void legend_compass(Canvas *canvas, Point centre, double yaw, Colour ink);
