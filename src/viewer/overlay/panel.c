// The settings: a tab for each group of the option table's controls, and the actions' buttons.
#include "viewer/overlay/overlay.h"

static void choose_tab(Viewer *viewer, const Hotspot *hotspot) {
    viewer->dock.tab = (Tab)hotspot->index;
    viewer->dock.scroll = 0;
}

static void draw_tabs(Viewer *viewer, Rect row) {
    float width = row.width / (TAB_COUNT - TAB_MAPS);
    for (Tab tab = TAB_MAPS; tab < TAB_COUNT; tab++) {
        Hotspot hotspot = {
            .rect = rect_cut_left(&row, width), .on_press = choose_tab, .index = (int)tab};
        Mood mood = {.is_hovered = hotspots_add(&viewer->hotspots, hotspot),
                     .is_on = tab == viewer->dock.tab};
        widget_tab(&viewer->canvas, hotspot.rect, tab_names[tab], mood);
    }
}

void panel_draw(Viewer *viewer, Rect room) {
    Tab tab = viewer->dock.tab;
    Setting rows[MAX_SETTINGS];
    int count = settings_of_tab(tab, rows);
    int button_rows = buttons_count(BAR_NONE, tab) > 0;
    float height = widget_row_height(&viewer->canvas), gap = floorf(height / 6);
    Rect inside = dock_begin(viewer, room, (float)(count + button_rows + 2) * height + 2 * gap);
    draw_tabs(viewer, rect_cut_top(&inside, height));
    buttons_draw_row(viewer, rect_inset(rect_cut_bottom(&inside, height), 0, 1), BAR_FOOT,
                     TAB_NONE);

    Settings settings = settings_now(viewer);
    Scrolled list = dock_scroll(viewer, rect_inset(inside, 0, gap), count + button_rows, height);
    for (int i = list.first; i < list.end; i++) {
        Rect row = rect_inset(rect_cut_top(&list.area, height), 0, floorf(gap / 2));
        if (i < button_rows)
            buttons_draw_row(viewer, row, BAR_NONE, tab);
        else
            setting_row_draw(viewer, row, rows[i - button_rows], &settings);
    }
    setting_list_draw(viewer);
}
