#include "ui/captions.h"

#include <stdio.h>

#include "terrain/labels.h"
#include "ui/legend.h"
#include "ui/panels.h"
#include "ui/wipe_marks.h"
#include "ui/zone_names.h"

static const float TITLE_SIZE = 22, NAME_SIZE = 18, GAP = 4;

// One that is too long gets smaller, up to a point, before it is cut short.
Point caption_line(Canvas *canvas, Point at, TextStyle style, const char *text) {
    float width = canvas_text_width(canvas, style.size, text);
    if (width > style.max_width)
        style.size = floorf(style.size * max_float(0.97F * style.max_width / width, 0.55F));
    at.y += panel_label(canvas, at, style, text).height + GAP;
    return at;
}

static TextStyle style_of(const Canvas *canvas, float size) {
    return (TextStyle){.size = size, .colour = INK, .max_width = max_float(canvas->width - 50, 1)};
}

// The name of the nearest map, which fades out toward the next.
static void draw_name(Canvas *canvas, Point at, const Terrain *terrain, double position) {
    int map = (int)lround(position) - 1;
    if (map < 0 || map >= terrain->map_count)
        return;
    size_t first = canvas->count;
    caption_line(canvas, at, style_of(canvas, NAME_SIZE), label_brief(terrain, map).text);
    double to_halfway = 0.5 - fabs(position - (map + 1));
    double opacity = clamp(6 * to_halfway, 0, 1);
    for (size_t i = first; i < canvas->count; i++)
        canvas->vertices[i].colour.a = (uint8_t)(canvas->vertices[i].colour.a * opacity);
}

static void draw_pair(Canvas *canvas, Point at, const Terrain *terrain, const View *view) {
    MapPair pair = view_pair(view, terrain->map_count);
    char text[MESSAGE_SIZE];
    if (view_grows_change(view))
        snprintf(text, sizeof text, "since %.500s", label_brief(terrain, pair.before).text);
    else
        snprintf(text, sizeof text, "%.500s minus %.500s", label_brief(terrain, pair.after).text,
                 label_brief(terrain, pair.before).text);
    caption_line(canvas, at, style_of(canvas, NAME_SIZE), text);
}

static Point draw_date(Canvas *canvas, Point at, const Terrain *terrain, const View *view) {
    if (!terrain_has_dates(terrain))
        return at;
    return caption_line(canvas, at, style_of(canvas, NAME_SIZE),
                        label_date_at(terrain, view->position).text);
}

static void draw_labels(Canvas *canvas, Point at, const Terrain *terrain, const View *view) {
    if (view_is_wiped(view)) {
        wipe_draw_names(canvas, terrain, view, at.y, GAP, NAME_SIZE);
        return;
    }
    at = draw_date(canvas, at, terrain, view);
    if (modes[view->mode].compares && mode_suits(view->mode, terrain->map_count))
        draw_pair(canvas, at, terrain, view);
    else
        draw_name(canvas, at, terrain, view->position);
}

void captions_draw(Canvas *canvas, const Scenery *scenery, const View *view, Labels labels) {
    Size size = view->size;
    double scale = clamp(fmin(size.width / 900.0, size.height / 540.0), 0.75, 8);
    canvas_begin(canvas, size.width, size.height, (float)scale);
    if (view_is_wiped(view) && !modes[view->mode].is_data)
        wipe_draw_divider(canvas, view);
    // A thumbnail has no room for a legend that could be read.
    if (canvas->width > 1.2F * LEGEND_WIDTH && canvas->height > 2.5F * LEGEND_HEIGHT)
        legend_panel(canvas, (Point){canvas->width - PANEL_MARGIN, canvas->height - PANEL_MARGIN},
                     scenery->terrain, view);
    Point at = {PANEL_MARGIN, PANEL_MARGIN};
    if (view->title)
        at = caption_line(canvas, at, style_of(canvas, TITLE_SIZE), view->title);
    if (labels == LABELS_ALL)
        draw_labels(canvas, at, scenery->terrain, view);
    if (labels == LABELS_DATE && !view_is_wiped(view) && !modes[view->mode].is_data)
        draw_date(canvas, at, scenery->terrain, view);
    zone_names_draw(canvas, scenery, view);
}
