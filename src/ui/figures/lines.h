// Antialiased lines and shapes. Those that are traced show once page_ink is called.
#pragma once

#include "ui/figures/page.h"

// Cuts a segment to an area. False if none of it is left, or if it has a NaN.
bool segment_clip(Xy *from, Xy *to, Area area);

// With round ends, so that segments join.
void trace_segment(Page *page, Xy from, Xy to, double width);
void trace_dashes(Page *page, Xy from, Xy to, double width);

// Its corners go clockwise.
void trace_convex(Page *page, const Xy *corners, int count);

// A line through any number of points. Start with `Pen pen = {.page = page, .width = 1}`, and end
// with pen_lift.
typedef struct {
    Page *page;
    double width;
    bool is_down;
    Xy traced, latest;
} Pen;

// A point with a NaN makes a gap. One alone between gaps is a dot.
void pen_move(Pen *pen, Xy to);
void pen_lift(Pen *pen);

// Shapes tell lines apart where colour does not.
typedef enum {
    MARKER_NONE,
    MARKER_DISC,
    MARKER_SQUARE,
    MARKER_TRIANGLE,
    MARKER_DIAMOND,
    MARKER_WEDGE, // a triangle that points down
    MARKER_HEXAGON,
} Marker;

void draw_marker(Page *page, Xy centre, Marker marker, Colour colour, bool is_hollow);
