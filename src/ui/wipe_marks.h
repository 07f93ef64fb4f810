// The line between the sides of a wipe, and the name of the map on each.
#pragma once

#include "scene/view.h"
#include "ui/canvas.h"

// In points.
static inline float wipe_divider_x(const Canvas *canvas, const View *view) {
    return (float)view_wipe_col(view) / canvas->scale;
}

void wipe_draw_divider(Canvas *canvas, const View *view);

// With their top edges at `y`, and so far from the divider.
void wipe_draw_names(Canvas *canvas, const Terrain *terrain, const View *view, float y, float gap,
                     float size);
