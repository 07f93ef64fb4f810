// The panel at the left edge, which holds the settings or the help, and scrolls where they do not
// fit.
#include "viewer/overlay/overlay.h"

static const float SETTINGS_WIDTH = 27, SMALL_SETTINGS_WIDTH = 22.5F; // of the text size
static const float SCROLL_BAR_WIDTH = 10;

static float margin_of(const Canvas *canvas) {
    return panel_is_short(canvas) ? 4 : 8;
}

void dock_toggle(Viewer *viewer, DockKind kind) {
    Dock *dock = &viewer->dock;
    field_commit(viewer);
    DockKind next = kind;
    if (dock->kind == kind && !viewer->hides_overlay)
        next = dock->hides_settings ? DOCK_SETTINGS : DOCK_CLOSED;
    *dock = (Dock){.kind = next,
                   .tab = dock->tab,
                   .row_height = dock->row_height,
                   .hides_settings = next == DOCK_HELP && dock->kind == DOCK_SETTINGS};
    viewer->hides_overlay = false;
    if (next != DOCK_CLOSED && viewer->mouse.is_captured)
        mouse_capture(viewer, false);
}

float dock_width(Viewer *viewer) {
    Canvas *canvas = &viewer->canvas;
    if (viewer->dock.kind == DOCK_CLOSED)
        return 0;
    float inner = viewer->dock.kind == DOCK_HELP
                      ? help_width(viewer) + SCROLL_BAR_WIDTH
                      : (overlay_is_cramped(canvas) ? SMALL_SETTINGS_WIDTH : SETTINGS_WIDTH) *
                            panel_text_size(canvas);
    return inner + 2 * margin_of(canvas);
}

void dock_draw(Viewer *viewer, Rect room) {
    if (viewer->dock.kind == DOCK_SETTINGS)
        panel_draw(viewer, room);
    else if (viewer->dock.kind == DOCK_HELP)
        help_draw(viewer, room);
}

static void scroll_to(Viewer *viewer, double rows) {
    field_commit(viewer);
    viewer->dock.listed = (Setting){0};
    viewer->dock.scroll = clamp(rows, 0, viewer->dock.spare_rows);
}

static void scroll_by_wheel(Viewer *viewer, double notches) {
    scroll_to(viewer, viewer->dock.scroll - 2 * notches);
}

// The middle of the thumb goes to the pointer. The hotspot's index is the rows that show.
static void scroll_by_bar(Viewer *viewer, const Hotspot *hotspot) {
    double share = (mouse_point(viewer).y - hotspot->rect.y) / hotspot->rect.height;
    scroll_to(viewer, share * (hotspot->index + viewer->dock.spare_rows) - hotspot->index / 2.0);
}

// As a finger would, anywhere that takes no drag of its own.
static void hold_list(Viewer *viewer, const Hotspot *hotspot) {
    (void)hotspot;
    Dock *dock = &viewer->dock;
    dock->held_row = dock->scroll + mouse_point(viewer).y / dock->row_height;
}

static void scroll_by_list(Viewer *viewer, const Hotspot *hotspot) {
    (void)hotspot;
    scroll_to(viewer, viewer->dock.held_row - mouse_point(viewer).y / viewer->dock.row_height);
}

Rect dock_begin(Viewer *viewer, Rect room, float inner_height) {
    float margin = margin_of(&viewer->canvas);
    room.height = min_float(room.height, inner_height + 2 * margin);
    if (room.height > 0)
        canvas_rounded(&viewer->canvas, room, 6, DENSE_PANEL);
    hotspots_add(&viewer->hotspots, (Hotspot){.rect = room,
                                              .on_press = hold_list,
                                              .on_drag = scroll_by_list,
                                              .on_wheel = scroll_by_wheel});
    return rect_inset(room, margin, margin);
}

Scrolled dock_scroll(Viewer *viewer, Rect area, int rows, float row_height) {
    Dock *dock = &viewer->dock;
    int shown = clamp_int((int)(area.height / row_height + 0.01F), 0, rows);
    dock->row_height = row_height;
    dock->spare_rows = rows - shown;
    dock->scroll = clamp(dock->scroll, 0, dock->spare_rows);
    int first = (int)lround(dock->scroll);
    if (shown > 0 && shown < rows) {
        Rect bar = rect_cut_right(&area, SCROLL_BAR_WIDTH);
        Hotspot hotspot = {
            .rect = bar, .on_press = scroll_by_bar, .on_drag = scroll_by_bar, .index = shown};
        bool is_hovered = hotspots_add(&viewer->hotspots, hotspot);
        bar = rect_cut_right(&bar, 5);
        canvas_rounded(&viewer->canvas, bar, 2, (Colour){255, 255, 255, 30});
        bar.y += bar.height * (float)first / (float)rows;
        bar.height *= (float)shown / (float)rows;
        canvas_rounded(&viewer->canvas, bar, 2, is_hovered ? INK : FAINT_INK);
    }
    return (Scrolled){.area = area, .first = first, .end = first + shown};
}
