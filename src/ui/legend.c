#include "ui/legend.h"

#include <stdio.h>

static const float INSET = 12, TEXT = 11;

void legend_scale(Canvas *canvas, Point at, Mode mode, double range_m, Colour ink) {
    Rect bar = {at.x + INSET, at.y + 23, LEGEND_WIDTH - 2 * INSET, 10};
    canvas_text(canvas, (Point){bar.x, at.y + 12}, (TextStyle){.size = TEXT, .colour = ink},
                mode == MODE_CHANGE ? "Change in height, m" : "Slope, degrees");
    for (int i = 0; i < (int)bar.width; i++)
        canvas_rect(canvas, (Rect){bar.x + (float)i, bar.y, 1, bar.height},
                    scale_colour(mode, (i + 0.5) / bar.width));
    for (int tick = 0; tick <= 2; tick++) {
        char text[32];
        if (mode == MODE_CHANGE)
            snprintf(text, sizeof text, tick == 1 ? "%g" : (tick ? "≥ +%g gain" : "≤ −%g loss"),
                     tick == 1 ? 0 : range_m);
        else
            snprintf(text, sizeof text, "%d", STEEPEST_DEG * tick / 2);
        canvas_text(canvas, (Point){bar.x + bar.width * (float)tick / 2, bar.y + 21},
                    (TextStyle){TEXT, ink, (Align)tick, 0}, text);
    }
}

void legend_panel(Canvas *canvas, Point corner, const View *view) {
    if (!mode_has_scale(view->mode))
        return;
    Rect rect = {corner.x - LEGEND_WIDTH, corner.y - LEGEND_HEIGHT, LEGEND_WIDTH, LEGEND_HEIGHT};
    canvas_rounded(canvas, rect, 6, PANEL);
    legend_scale(canvas, (Point){rect.x, rect.y}, view->mode, view_range_m(view), INK);
}

void legend_scale_bar(Canvas *canvas, Point at, double metres_per_point, Colour ink) {
    double most_m = LEGEND_WIDTH * metres_per_point, decade = pow(10, floor(log10(most_m)));
    double length_m = decade * (most_m >= 5 * decade ? 5 : (most_m >= 2 * decade ? 2 : 1));
    float width = (float)(length_m / metres_per_point);
    canvas_rect(canvas, (Rect){at.x, at.y, width, 2}, ink);
    for (int tick = 0; tick <= 2; tick++)
        canvas_rect(canvas, (Rect){at.x + (width - 1) * (float)tick / 2, at.y - 5, 1, 5}, ink);
    char text[32];
    snprintf(text, sizeof text, length_m < 1000 ? "%g m" : "%g km",
             length_m < 1000 ? length_m : length_m / 1000);
    canvas_text(canvas, (Point){at.x + width / 2, at.y + 13},
                (TextStyle){TEXT, ink, ALIGN_CENTRE, 0}, text);
}

// The point that lies so far north and east of the centre.
static Point turned(Point centre, double yaw, double north, double east) {
    return (Point){centre.x + (float)(east * cos(yaw) - north * sin(yaw)),
                   centre.y - (float)(north * cos(yaw) + east * sin(yaw))};
}

void legend_compass(Canvas *canvas, Point centre, double yaw, Colour ink) {
    for (int side = -1; side <= 1; side += 2)
        canvas_triangle(canvas, turned(centre, yaw, 5, 0), turned(centre, yaw, -8, 0),
                        turned(centre, yaw, -13, 6.0 * side), side < 0 ? ink : ACCENT);
    canvas_text(canvas, turned(centre, yaw, 12, 0), (TextStyle){TEXT, ink, ALIGN_CENTRE, 0}, "N");
}
