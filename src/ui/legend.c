#include "ui/legend.h"

#include <stdio.h>

static const float INSET = 12, TEXT_SIZE = 11;

static void draw_text(Canvas *canvas, Point at, Align align, Colour ink, const char *text) {
    canvas_text(canvas, at, (TextStyle){.size = TEXT_SIZE, .colour = ink, .align = align}, text);
}

// What stands under the two ends of a scale, and under its middle.
typedef struct {
    char low[32], middle[32], high[32];
} Ticks;

static Ticks ticks_of(Mode mode, double range_m) {
    Ticks ticks = {.low = "0", .middle = "0"};
    const ModeTraits *traits = &mode_traits[mode];
    if (traits->compares) {
        snprintf(ticks.low, sizeof ticks.low, "≤ −%g loss", range_m);
        snprintf(ticks.high, sizeof ticks.high, "≥ +%g gain", range_m);
    } else {
        snprintf(ticks.middle, sizeof ticks.middle, "%g", traits->scale_top / 2.0);
        snprintf(ticks.high, sizeof ticks.high, "%d", traits->scale_top);
    }
    return ticks;
}

void legend_scale(Canvas *canvas, Point at, Mode mode, double range_m, Colour ink) {
    Rect bar = {.x = at.x + INSET, .y = at.y + 23, .width = LEGEND_WIDTH - 2 * INSET, .height = 10};
    draw_text(canvas, (Point){bar.x, at.y + 12}, ALIGN_LEFT, ink, mode_traits[mode].title);
    for (int i = 0; i < (int)bar.width; i++)
        canvas_rect(canvas, (Rect){bar.x + (float)i, bar.y, 1, bar.height},
                    scale_colour(mode, (i + 0.5) / bar.width));
    Ticks ticks = ticks_of(mode, range_m);
    float y = bar.y + 21;
    draw_text(canvas, (Point){bar.x, y}, ALIGN_LEFT, ink, ticks.low);
    draw_text(canvas, (Point){bar.x + bar.width / 2, y}, ALIGN_CENTRE, ink, ticks.middle);
    draw_text(canvas, (Point){bar.x + bar.width, y}, ALIGN_RIGHT, ink, ticks.high);
}

void legend_panel(Canvas *canvas, Point corner, const View *view) {
    if (!mode_has_scale(view->mode))
        return;
    Rect rect = {corner.x - LEGEND_WIDTH, corner.y - LEGEND_HEIGHT, LEGEND_WIDTH, LEGEND_HEIGHT};
    canvas_rounded(canvas, rect, 6, PANEL);
    legend_scale(canvas, (Point){rect.x, rect.y}, view->mode, view_range_m(view), INK);
}

// The largest of 1, 2 and 5 times a power of ten that is no more than the value.
static double round_down(double value) {
    double decade = pow(10, floor(log10(value)));
    if (value >= 5 * decade)
        return 5 * decade;
    if (value >= 2 * decade)
        return 2 * decade;
    return decade;
}

void legend_scale_bar(Canvas *canvas, Point at, double metres_per_point, Colour ink) {
    double length_m = round_down(LEGEND_WIDTH * metres_per_point);
    float width = (float)(length_m / metres_per_point);
    canvas_rect(canvas, (Rect){at.x, at.y, width, 2}, ink);
    for (int tick = 0; tick <= 2; tick++)
        canvas_rect(canvas, (Rect){at.x + (width - 1) * (float)tick / 2, at.y - 5, 1, 5}, ink);
    char text[32];
    if (length_m < 1000)
        snprintf(text, sizeof text, "%g m", length_m);
    else
        snprintf(text, sizeof text, "%g km", length_m / 1000);
    draw_text(canvas, (Point){at.x + width / 2, at.y + 13}, ALIGN_CENTRE, ink, text);
}

// The point that lies so far north and east of the centre.
static Point turned(Point centre, double yaw, double north, double east) {
    return (Point){centre.x + (float)(east * cos(yaw) - north * sin(yaw)),
                   centre.y - (float)(north * cos(yaw) + east * sin(yaw))};
}

void legend_compass(Canvas *canvas, Point centre, double yaw, Colour ink) {
    Point tip = turned(centre, yaw, 5, 0);
    Point notch = turned(centre, yaw, -8, 0);
    canvas_triangle(canvas, tip, notch, turned(centre, yaw, -13, -6), ink);
    canvas_triangle(canvas, tip, notch, turned(centre, yaw, -13, 6), ACCENT);
    draw_text(canvas, turned(centre, yaw, 12, 0), ALIGN_CENTRE, ink, "N");
}
