#include "ui/timeline_bar.h"

#include <stdio.h>

#include "terrain/labels.h"
#include "ui/map_names.h"
#include "ui/panels.h"

static const float HEIGHT = 42, MIN_WIDTH = 200, MAX_WIDTH = 860;
static const float TRACK_START = 50, STATUS_WIDTH = 84, MIN_LABEL_WIDTH = 56, TEXT_SIZE = 12;
static const float DATE_WIDTH = 84, MIN_DATED_WIDTH = 300;
static const float OVERHANG = 16; // of a name, past an end of the track
static const float SNAP = 5;      // a click this near to a stop means the stop

TimelineBar timeline_bar_layout(const Canvas *canvas, const Timeline *timeline) {
    float width = clamp_float(canvas->width - 2 * PANEL_MARGIN, MIN_WIDTH, MAX_WIDTH);
    float x = (canvas->width - width) / 2;
    float y = canvas->height - PANEL_MARGIN - HEIGHT;
    float start = TRACK_START + (timeline->is_dated && width >= MIN_DATED_WIDTH ? DATE_WIDTH : 0);
    return (TimelineBar){.panel = {x, y, width, HEIGHT},
                         .button = {x, y, 36, HEIGHT},
                         .track = {x + start, y + 12, width - start - STATUS_WIDTH, 4}};
}

static float x_of(const TimelineBar *bar, const Timeline *timeline, double position) {
    Stops stops = timeline_stops(timeline);
    double share = (timeline_time(timeline, position) - stops.first) / (stops.last - stops.first);
    return bar->track.x + bar->track.width * (float)share;
}

double timeline_bar_position(const TimelineBar *bar, const Timeline *timeline, float x) {
    double share = clamp((x - bar->track.x) / bar->track.width, 0, 1);
    Stops stops = timeline_stops(timeline);
    double position = timeline_position(timeline, lerp(stops.first, stops.last, share));
    double stop = round(position);
    bool snaps = fabsf(x - x_of(bar, timeline, stop)) < SNAP && fabs(position - stop) < 0.2;
    return snaps ? stop : position;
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

// Where a whole name does not fit, a date says more than a part of it.
static MapName stop_name(Canvas *canvas, const Terrain *terrain, int stop, TextStyle style,
                         bool takes_date) {
    if (stop == 0 || stop > terrain->map_count)
        return (MapName){"flat"};
    const MapFacts *facts = &terrain->facts[stop - 1];
    if (!takes_date || !terrain_has_dates(terrain) ||
        canvas_text_width(canvas, style.size, facts->name) <= style.max_width)
        return map_name_fitted(canvas, terrain, stop - 1, style);
    MapName date = {""};
    if (canvas_text_width(canvas, style.size, facts->date) <= style.max_width)
        text_append(date.text, sizeof date.text, "%s", facts->date);
    return date;
}

// From a stop to the nearer of its neighbours.
static float room_at(const TimelineBar *bar, const Timeline *timeline, int stop) {
    float x = x_of(bar, timeline, stop);
    return min_float(x - x_of(bar, timeline, stop - 1), x_of(bar, timeline, stop + 1) - x);
}

// Under its stop, or as near to that as the ends of the track allow.
static Rect place_name(Canvas *canvas, const TimelineBar *bar, float x, const char *name) {
    float width = canvas_text_width(canvas, TEXT_SIZE, name);
    float left = min_float(x - width / 2, bar->track.x + bar->track.width + OVERHANG - width);
    return (Rect){max_float(left, bar->track.x - OVERHANG), bar->track.y + 18, width, 0};
}

// The nearest stop is always named, and where it is crowded takes the room of the others.
static void draw_names(Canvas *canvas, const TimelineBar *bar, const Timeline *timeline,
                       const Terrain *terrain) {
    Stops stops = timeline_stops(timeline);
    int nearest = (int)lround(timeline->position);
    float room = room_at(bar, timeline, nearest);
    TextStyle style = {.size = TEXT_SIZE, .colour = INK};
    style.max_width =
        room < MIN_LABEL_WIDTH ? bar->track.width : min_float(room - 6, bar->track.width / 2);
    MapName name = stop_name(canvas, terrain, nearest, style, false);
    Rect taken = place_name(canvas, bar, x_of(bar, timeline, nearest), name.text);
    canvas_text(canvas, (Point){taken.x, taken.y}, style, name.text);

    style.colour = FAINT_INK;
    for (int stop = stops.first; stop <= stops.last; stop++) {
        room = room_at(bar, timeline, stop);
        if (stop == nearest || room < MIN_LABEL_WIDTH - 12)
            continue;
        bool is_end = stop == stops.first || stop == stops.last;
        style.max_width = (is_end ? min_float(room, room / 2 + OVERHANG) : room) - 6;
        name = stop_name(canvas, terrain, stop, style, true);
        Rect place = place_name(canvas, bar, x_of(bar, timeline, stop), name.text);
        if (place.x > taken.x + taken.width + 4 || place.x + place.width + 4 < taken.x)
            canvas_text(canvas, (Point){place.x, place.y}, style, name.text);
    }
}

static void draw_stops(Canvas *canvas, const TimelineBar *bar, const Timeline *timeline) {
    Stops stops = timeline_stops(timeline);
    for (int stop = stops.first; stop <= stops.last; stop++)
        canvas_disc(canvas, (Point){x_of(bar, timeline, stop), bar->track.y + 2},
                    room_at(bar, timeline, stop) < 12 ? 2 : 4,
                    stop <= timeline->position ? ACCENT : FAINT_INK);
}

// Where the layout has left room for it.
static void draw_date(Canvas *canvas, const TimelineBar *bar, const char *date) {
    Point at = {bar->button.x + bar->button.width + 2, bar->panel.y + HEIGHT / 2};
    if (bar->track.x - at.x > DATE_WIDTH)
        canvas_text(canvas, at, (TextStyle){.size = 14, .colour = INK}, date);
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
    TimelineBar bar = timeline_bar_layout(canvas, timeline);
    float now_x = x_of(&bar, timeline, timeline->position);
    Rect played = bar.track;
    played.width = now_x - bar.track.x;
    canvas_rounded(canvas, bar.panel, 8, PANEL);
    draw_button(canvas, bar.button, timeline->playing);
    canvas_rect(canvas, bar.track, TRACK);
    canvas_rect(canvas, played, ACCENT);
    draw_stops(canvas, &bar, timeline);
    draw_names(canvas, &bar, timeline, terrain);
    bool is_among_maps =
        timeline->position >= 0.5 && timeline->position < timeline->map_count + 0.5;
    if (timeline->is_dated && is_among_maps)
        draw_date(canvas, &bar, label_date_at(terrain, timeline->position).text);
    canvas_disc(canvas, (Point){now_x, bar.track.y + 2}, 7, INK);
    draw_rates(canvas, bar.panel, timeline->speed, frames_per_second);
}
