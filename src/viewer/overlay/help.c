// The keys and what they do, in groups.
#include "viewer/overlay/overlay.h"

static const float LINE = 1.3F, GAP = 1; // of the text size

typedef struct {
    HelpLine lines[MAX_HELP_LINES];
    int count;
    float keys_width, text_width;
} Help;

static Help lay_out(Viewer *viewer) {
    Canvas *canvas = &viewer->canvas;
    float size = panel_text_size(canvas);
    Help help = {0};
    help.count = viewer_help(viewer, help.lines);
    for (int i = 0; i < help.count; i++) {
        help.keys_width = max_float(
            help.keys_width, canvas_text_width(canvas, size, help.lines[i].keys) + GAP * size);
        help.text_width =
            max_float(help.text_width, canvas_text_width(canvas, size, help.lines[i].text));
    }
    return help;
}

float help_width(Viewer *viewer) {
    Help help = lay_out(viewer);
    return help.keys_width + help.text_width;
}

void help_draw(Viewer *viewer, Rect room) {
    Canvas *canvas = &viewer->canvas;
    Help help = lay_out(viewer);
    float height = ceilf(LINE * panel_text_size(canvas));
    Scrolled list = dock_scroll(viewer, dock_begin(viewer, room, (float)help.count * height),
                                help.count, height);
    for (int i = list.first; i < list.end; i++) {
        const HelpLine *line = &help.lines[i];
        Rect row = rect_cut_top(&list.area, height);
        if (*line->keys) {
            widget_text(canvas, rect_cut_left(&row, help.keys_width), ALIGN_LEFT, INK, line->keys);
            widget_text(canvas, row, ALIGN_LEFT, FAINT_INK, line->text);
            continue;
        }
        widget_text(canvas, row, ALIGN_LEFT, ACCENT, line->text);
        rect_cut_left(&row, canvas_text_width(canvas, panel_text_size(canvas), line->text) + 6);
        canvas_rect(canvas, (Rect){row.x, rect_centre(row).y, row.width - 4, 1}, TRACK);
    }
}
