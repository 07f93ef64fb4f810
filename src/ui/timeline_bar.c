#include "ui/timeline_bar.h"

#include <stdio.h>

#include "ui/panels.h"

static const float HEIGHT = 42, MIN_WIDTH = 200, MAX_WIDTH = 860;
static const float TRACK_START = 50, STATUS_WIDTH = 84, MIN_LABEL_WIDTH = 56, TEXT_SIZE = 12;
static const float SNAP = 5; // a click this near to a stop means the stop

TimelineBar timeline_bar_layout(const Canvas *canvas) {
    float width = clamp_float(canvas->width - 2 * PANEL_MARGIN, MIN_WIDTH, MAX_WIDTH);
    float x = (canvas->width - width) / 2;
    float y = canvas->height - PANEL_MARGIN - HEIGHT;
    return (TimelineBar){.panel = {x, y, width, HEIGHT},
                         .button = {x, y, 36, HEIGHT},
                         .track = {x + TRACK_START, y + 12, width - TRACK_START - STATUS_WIDTH, 4}};
}

static float x_of(const TimelineBar *bar, int map_count, double position) {
    return bar->track.x + bar->track.width * (float)(position / (map_count + 1));
}

double timeline_bar_position(const TimelineBar *bar, int map_count, float x) {
    double spacing = bar->track.width / (double)(map_count + 1);
    double position = clamp((x - bar->track.x) / spacing, 0, map_count + 1);
    double stop = round(position);
    return fabs(position - stop) < fmin(SNAP / spacing, 0.2) ? stop : position;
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

static const char *stop_name(const Terrain *terrain, int stop) {
    if (stop == 0 || stop > terrain->map_count)
        return "flat";
    return terrain->facts[stop - 1].name;
}

// Where the stops are too close for all their names, only the nearest is named.
static void draw_stops(Canvas *canvas, const TimelineBar *bar, const Timeline *timeline,
                       const Terrain *terrain) {
    int count = terrain->map_count;
    int nearest = (int)lround(timeline->position);
    float spacing = bar->track.width / (float)(count + 1);
    bool is_crowded = spacing < MIN_LABEL_WIDTH;
    for (int stop = 0; stop <= count + 1; stop++) {
        Point at = {x_of(bar, count, stop), bar->track.y + 2};
        canvas_disc(canvas, at, spacing < 12 ? 2 : 4,
                    stop <= timeline->position ? ACCENT : FAINT_INK);
        if (is_crowded && stop != nearest)
            continue;
        float to_end = min_float(at.x - bar->track.x, bar->track.x + bar->track.width - at.x);
        TextStyle style = {.size = TEXT_SIZE,
                           .colour = stop == nearest ? INK : FAINT_INK,
                           .align = ALIGN_CENTRE,
                           .max_width = is_crowded ? 2 * to_end + 40 : spacing - 6};
        canvas_text(canvas, (Point){at.x, at.y + 16}, style, stop_name(terrain, stop));
    }
}

static void draw_rates(Canvas *canvas, Rect panel, double speed, double frames_per_second) {
    Point at = {panel.x + panel.width - 10, panel.y + 14};
    TextStyle style = {.size = TEXT_SIZE, .colour = INK, .align = ALIGN_RIGHT};
    char text[32];
    snprintf(text, sizeof text, "%.3g /s", speed);
    canvas_text(canvas, at, style, text);
    if (frames_per_second == 0)
        return;
    snprintf(text, sizeof text, "%.0f fps", frames_per_second);
    style.colour = FAINT_INK;
    canvas_text(canvas, (Point){at.x, at.y + 16}, style, text);
}

void timeline_bar_draw(Canvas *canvas, const Timeline *timeline, const Terrain *terrain,
                       double frames_per_second) {
    TimelineBar bar = timeline_bar_layout(canvas);
    float now_x = x_of(&bar, terrain->map_count, timeline->position);
    Rect played = bar.track;
    played.width = now_x - bar.track.x;
    canvas_rounded(canvas, bar.panel, 8, PANEL);
    draw_button(canvas, bar.button, timeline->playing);
    canvas_rect(canvas, bar.track, TRACK);
    canvas_rect(canvas, played, ACCENT);
    draw_stops(canvas, &bar, timeline, terrain);
    canvas_disc(canvas, (Point){now_x, bar.track.y + 2}, 7, INK);
    draw_rates(canvas, bar.panel, timeline->speed, frames_per_second);
}
