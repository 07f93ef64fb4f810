#include "ui/legend.h"

#include <stdio.h>

#include "base/memory.h"
#include "ui/map_names.h"

static const float INSET = 12, TEXT_SIZE = 11, NOTE_HEIGHT = 16;

static void draw_text(Canvas *canvas, Point at, Align align, Colour ink, const char *text) {
    canvas_text(canvas, at, (TextStyle){.size = TEXT_SIZE, .colour = ink, .align = align}, text);
}

// A mark under the bar, with a label unless that is empty. Those at the ends stay within the bar.
static void draw_tick(Canvas *canvas, Rect bar, double along, Colour ink, const char *label) {
    float x = bar.x + (bar.width - 1) * (float)along;
    canvas_rect(canvas, (Rect){x, bar.y + bar.height, 1, *label ? 4 : 2}, ink);
    Align align = ALIGN_CENTRE;
    if (along == 0 || along == 1)
        align = along == 0 ? ALIGN_LEFT : ALIGN_RIGHT;
    draw_text(canvas, (Point){x, bar.y + bar.height + 12}, align, ink, label);
}

static void draw_even_ticks(Canvas *canvas, Rect bar, int top, Colour ink) {
    for (int quarter = 0; quarter <= 4; quarter++) {
        char label[32];
        snprintf(label, sizeof label, "%g", top * quarter / 4.0);
        draw_tick(canvas, bar, quarter / 4.0, ink, label);
    }
}

typedef struct {
    char text[32];
} Figure;

static Figure signed_figure(double change_m) {
    Figure figure;
    snprintf(figure.text, sizeof figure.text, "%s%g", change_m < 0 ? "−" : "+", fabs(change_m));
    return figure;
}

// For loss or for gain, by the sign of the end. Round figures get a mark, down to where they would
// crowd, and the one that is nearest the middle of the free space gets a label if it fits.
static void draw_change_ticks(Canvas *canvas, Rect bar, ChangeScale scale, double end_m,
                              Colour ink) {
    static const double steps[] = {5, 2, 1};
    const float least_gap = 6;
    Figure end = signed_figure(end_m);
    draw_tick(canvas, bar, end_m > 0, ink, end.text);
    double room = bar.width / 2 - canvas_text_width(canvas, TEXT_SIZE, end.text);
    double labelled_m = 0, labelled_off = INFINITY;
    for (int i = 0; i < 5 * COUNT_OF(steps); i++) {
        div_t place = div(i, COUNT_OF(steps));
        double size_m = steps[place.rem] * pow(10, floor(log10(fabs(end_m))) - place.quot);
        double along = change_scale_along(scale, copysign(size_m, end_m));
        double from_zero = fabs(along - 0.5) * bar.width;
        if (size_m >= fabs(end_m) || from_zero < 2 * least_gap)
            continue;
        draw_tick(canvas, bar, along, ink, "");
        Figure figure = signed_figure(copysign(size_m, end_m));
        double reach = canvas_text_width(canvas, TEXT_SIZE, figure.text) / 2 + least_gap;
        bool fits = from_zero > reach + least_gap && from_zero < room - reach;
        if (fits && fabs(from_zero - room / 2) < labelled_off) {
            labelled_off = fabs(from_zero - room / 2);
            labelled_m = copysign(size_m, end_m);
        }
    }
    if (labelled_m != 0)
        draw_tick(canvas, bar, change_scale_along(scale, labelled_m), ink,
                  signed_figure(labelled_m).text);
}

// With its top left corner at a point.
static void draw_scale(Canvas *canvas, Point at, Mode mode, ChangeScale scale, Colour ink) {
    Rect bar = {.x = at.x + INSET, .y = at.y + 22, .width = LEGEND_WIDTH - 2 * INSET, .height = 10};
    float title_y = at.y + 12;
    draw_text(canvas, (Point){bar.x + bar.width / 2, title_y}, ALIGN_CENTRE, ink,
              modes[mode].title);
    for (int i = 0; i < (int)bar.width; i++)
        canvas_rect(canvas, (Rect){bar.x + (float)i, bar.y, 1, bar.height},
                    scale_colour(mode, (i + 0.5) / bar.width));
    if (!modes[mode].compares) {
        draw_even_ticks(canvas, bar, modes[mode].scale_top, ink);
        return;
    }
    draw_text(canvas, (Point){bar.x, title_y}, ALIGN_LEFT, ink, "loss");
    draw_text(canvas, (Point){bar.x + bar.width, title_y}, ALIGN_RIGHT, ink, "gain");
    draw_tick(canvas, bar, 0.5, ink, "0");
    draw_change_ticks(canvas, bar, scale, -scale.loss_m, ink);
    draw_change_ticks(canvas, bar, scale, scale.gain_m, ink);
}

// What the colours compare, and what the lines on the ground mean.
typedef struct {
    int count;
    MapName lines[5];
} Notes;

#define add_note(notes, ...)                                                                       \
    text_append((notes)->lines[(notes)->count++].text, sizeof(MapName), __VA_ARGS__)

static const TextStyle NOTE_STYLE = {.size = 11, .max_width = LEGEND_WIDTH - 18};

static void add_steep_share(Notes *notes, Canvas *canvas, const Terrain *terrain,
                            const View *view) {
    int map = view_nearest_map(view, terrain->map_count);
    double percent = 100 * view->steep_shares[map];
    if (isnan(percent)) {
        add_note(notes, "…");
        return;
    }
    TextStyle style = NOTE_STYLE;
    style.max_width -= 90;
    MapName name = map_name_fitted(canvas, terrain, map, style);
    if (percent > 0 && percent < 0.05)
        add_note(notes, "under 0.1%% of %s", name.text);
    else
        add_note(notes, "%.1f%% of %s", percent < 100 ? fmin(percent, 99.9) : 100, name.text);
}

// It holds for the whole of a film.
static void add_start_of_change(Notes *notes, const Terrain *terrain, const View *view) {
    if (view->since == SINCE_FIRST || terrain->map_count == 2)
        add_note(notes, "Since %s", terrain->facts[0].date);
    else
        add_note(notes, "Since the map before");
}

static Notes notes_of(Canvas *canvas, const Terrain *terrain, const View *view) {
    Notes notes = {0};
    if (view_grows_change(view))
        add_start_of_change(&notes, terrain, view);
    else if (modes[view->mode].compares && (terrain->map_count > 2 || view->pair[0] > 0))
        notes.lines[notes.count++] =
            pair_name_fitted(canvas, terrain, view_pair(view, terrain->map_count), NOTE_STYLE);
    if (view->contour_m > 0)
        add_note(&notes, "Contours every %g m, bold every %g m", view->contour_m,
                 INDEX_CONTOUR * view->contour_m);
    if (view->walkable_deg > 0) {
        add_note(&notes, "Hatched: steeper than %g°, which is", view->walkable_deg);
        add_steep_share(&notes, canvas, terrain, view);
    }
    if (modes[view->mode].scale && !isnan(view->water_m))
        add_note(&notes, "Teal: the shore, at %g m", view->water_m);
    return notes;
}

bool legend_is_needed(const View *view) {
    bool has_lines = view->contour_m > 0 || view->walkable_deg > 0;
    return !modes[view->mode].is_data && (modes[view->mode].scale || has_lines);
}

float legend_panel(Canvas *canvas, Point corner, const Terrain *terrain, const View *view) {
    if (!legend_is_needed(view))
        return 0;
    Notes notes = notes_of(canvas, terrain, view);
    bool has_scale = modes[view->mode].scale;
    float head = has_scale ? LEGEND_HEIGHT : 6;
    float height = head + (notes.count > 0 ? NOTE_HEIGHT * (float)notes.count + 6 : 0);
    Rect rect = {corner.x - LEGEND_WIDTH, corner.y - height, LEGEND_WIDTH, height};
    canvas_rounded(canvas, rect, 6, PANEL);
    if (has_scale)
        draw_scale(canvas, (Point){rect.x, rect.y}, view->mode, view_change_scale(view), INK);
    for (int i = 0; i < notes.count; i++) {
        TextStyle style = {.size = TEXT_SIZE, .colour = INK, .max_width = rect.width - INSET};
        canvas_text(canvas,
                    (Point){rect.x + INSET, rect.y + head + NOTE_HEIGHT * ((float)i + 0.5F)}, style,
                    notes.lines[i].text);
    }
    return height;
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
