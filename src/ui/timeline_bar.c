#include "ui/timeline_bar.h"

#include <stdio.h>

#include "base/paths.h"

static const float MARGIN = 8, HEIGHT = 42, MAX_WIDTH = 860, STATUS_WIDTH = 84, SNAP = 5;
static const float MIN_LABEL_WIDTH = 56;

TimelineBar timeline_bar_layout(const Canvas *canvas) {
    float width = clamp_float(canvas->width - 2 * MARGIN, 200, MAX_WIDTH);
    Rect panel = {(canvas->width - width) / 2, canvas->height - MARGIN - HEIGHT, width, HEIGHT};
    return (TimelineBar){.panel = panel,
                         .button = {panel.x, panel.y, 36, HEIGHT},
                         .track = {panel.x + 50, panel.y + 12, width - 50 - STATUS_WIDTH, 4}};
}

static float x_of(const TimelineBar *bar, int map_count, double position) {
    return bar->track.x + bar->track.width * (float)(position / (map_count + 1));
}

double timeline_bar_position(const TimelineBar *bar, int map_count, float x) {
    double spacing = bar->track.width / (double)(map_count + 1);
    double position = clamp((x - bar->track.x) / spacing, 0, map_count + 1);
    return fabs(position - round(position)) < fmin(SNAP / spacing, 0.2) ? round(position)
                                                                        : position;
}

static void draw_button(Canvas *canvas, Rect button, bool playing) {
    float x = button.x + 14, y = button.y + button.height / 2;
    if (playing) {
        canvas_rect(canvas, (Rect){x, y - 6, 4, 12}, INK);
        canvas_rect(canvas, (Rect){x + 7, y - 6, 4, 12}, INK);
    } else {
        canvas_triangle(canvas, (Point){x, y - 7}, (Point){x, y + 7}, (Point){x + 12, y}, INK);
    }
}

// Where the stops are too close for all their names, only the nearest is named.
static void draw_stops(Canvas *canvas, const TimelineBar *bar, const Timeline *timeline,
                       const Terrain *terrain) {
    int count = terrain->map_count, nearest = (int)lround(timeline->position);
    float spacing = bar->track.width / (float)(count + 1), y = bar->track.y + 2;
    for (int stop = 0; stop <= count + 1; stop++) {
        float x = x_of(bar, count, stop);
        bool is_flat = stop == 0 || stop > count;
        canvas_disc(canvas, (Point){x, y}, spacing < 12 ? 2 : 4,
                    stop <= timeline->position ? ACCENT : FAINT_INK);
        if (spacing < MIN_LABEL_WIDTH && stop != nearest)
            continue;
        float room = min_float(x - bar->track.x, bar->track.x + bar->track.width - x) * 2 + 40;
        TextStyle style = {12, stop == nearest ? INK : FAINT_INK, ALIGN_CENTRE,
                           spacing < MIN_LABEL_WIDTH ? room : spacing - 6};
        canvas_text(canvas, (Point){x, y + 16}, style,
                    is_flat ? "flat" : path_name(terrain->facts[stop - 1].path));
    }
}

void timeline_bar_draw(Canvas *canvas, const Timeline *timeline, const Terrain *terrain,
                       double frames_per_second) {
    TimelineBar bar = timeline_bar_layout(canvas);
    float now = x_of(&bar, terrain->map_count, timeline->position);
    canvas_rounded(canvas, bar.panel, 8, PANEL);
    draw_button(canvas, bar.button, timeline->playing);
    canvas_rect(canvas, bar.track, (Colour){255, 255, 255, 70});
    canvas_rect(canvas, (Rect){bar.track.x, bar.track.y, now - bar.track.x, bar.track.height},
                ACCENT);
    draw_stops(canvas, &bar, timeline, terrain);
    canvas_disc(canvas, (Point){now, bar.track.y + 2}, 7, INK);

    char text[32];
    Point at = {bar.panel.x + bar.panel.width - 10, bar.panel.y + 14};
    snprintf(text, sizeof text, "%.3g /s", timeline->speed);
    canvas_text(canvas, at, (TextStyle){12, INK, ALIGN_RIGHT, 0}, text);
    snprintf(text, sizeof text, "%.0f fps", frames_per_second);
    if (frames_per_second > 0)
        canvas_text(canvas, (Point){at.x, at.y + 16}, (TextStyle){12, FAINT_INK, ALIGN_RIGHT, 0},
                    text);
}
