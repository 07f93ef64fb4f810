// The bar at the foot of the window: play and pause, any date, the timeline, the speed and the
// frame rate.
#pragma once

#include "scene/timeline.h"
#include "terrain/terrain.h"
#include "ui/canvas.h"

typedef struct {
    Rect panel, button, track;
} TimelineBar;

TimelineBar timeline_bar_layout(const Canvas *canvas, const Timeline *timeline);

// The position that a click at `x` means. Near a whole position it snaps to it.
double timeline_bar_position(const TimelineBar *bar, const Timeline *timeline, float x);

// A frame rate of 0 is not known yet.
void timeline_bar_draw(Canvas *canvas, const Timeline *timeline, const Terrain *terrain,
                       double frames_per_second);
