// Buttons, and those that the table of actions asks for.
#include "viewer/overlay/overlay.h"

void button_draw(Viewer *viewer, Hotspot hotspot, const char *label, Mood mood) {
    if (!mood.is_disabled)
        mood.is_hovered = hotspots_add(&viewer->hotspots, hotspot);
    widget_button(&viewer->canvas, hotspot.rect, label, mood);
}

static bool is_disabled(const Viewer *viewer, const Action *action) {
    return action->needs_pair && viewer->visit.project->terrain.map_count < 2;
}

static void act(Viewer *viewer, const Hotspot *hotspot) {
    actions[hotspot->index].on_press(viewer);
}

static void draw_action(Viewer *viewer, Rect rect, const Action *action) {
    Hotspot hotspot = {.rect = rect,
                       .on_press = act,
                       .tip = action->help,
                       .tip_keys = action->keys,
                       .index = (int)(action - actions)};
    Mood mood = {.is_on = action->is_on && action->is_on(viewer),
                 .is_disabled = is_disabled(viewer, action)};
    button_draw(viewer, hotspot, action->button, mood);
}

static bool is_at(const Viewer *viewer, const Action *action, Bar bar, Tab tab) {
    return action->button && action->bar == bar && action->tab == tab &&
           action_is_offered(action, viewer);
}

int buttons_count(const Viewer *viewer, Bar bar, Tab tab) {
    int count = 0;
    for (const Action *action = actions; action->help; action++)
        count += is_at(viewer, action, bar, tab);
    return count;
}

void buttons_draw_row(Viewer *viewer, Rect row, Bar bar, Tab tab) {
    int count = buttons_count(viewer, bar, tab);
    if (count == 0 || row.width == 0)
        return;
    float stride = (row.width + OVERLAY_GAP) / (float)count;
    for (const Action *action = actions; action->help; action++) {
        if (!is_at(viewer, action, bar, tab))
            continue;
        draw_action(viewer, (Rect){row.x, row.y, stride - OVERLAY_GAP, row.height}, action);
        row.x += stride;
    }
}

Rect buttons_draw_toolbar(Viewer *viewer) {
    Canvas *canvas = &viewer->canvas;
    float size = panel_text_size(canvas);
    Rect rect = {.x = PANEL_MARGIN, .y = PANEL_MARGIN, .height = 2 * size};
    for (const Action *action = actions; action->help; action++) {
        if (!is_at(viewer, action, BAR_TOP, TAB_NONE))
            continue;
        rect.width = widget_button_width(canvas, action->button);
        canvas_rounded(canvas, rect, 4, DENSE_PANEL);
        draw_action(viewer, rect, action);
        rect.x += rect.width + OVERLAY_GAP / 2;
    }
    return (Rect){PANEL_MARGIN, PANEL_MARGIN, rect.x - PANEL_MARGIN, rect.height};
}
