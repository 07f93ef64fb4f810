// The settings: a tab for each group of the option table's controls, and the actions' buttons.
#include "options/table.h"
#include "viewer/overlay/overlay.h"

static void choose_tab(Viewer *viewer, const Hotspot *hotspot) {
    viewer->dock.tab = (Tab)hotspot->index;
    viewer->dock.scroll = 0;
}

// A page cannot read its maps again, nor measure them.
Tab panel_first_tab(const Viewer *viewer) {
    return viewer_is_page(viewer) ? TAB_LOOK : TAB_MAPS;
}

static int list_rows(const Viewer *viewer, Tab tab, Setting rows[MAX_SETTINGS]) {
    int all = settings_of_tab(tab, rows), count = 0;
    for (int i = 0; i < all; i++) {
        bool needs_files = rows[i].option->needs_files || option_is_of_loading(rows[i].option);
        if (!needs_files || !viewer_is_page(viewer))
            rows[count++] = rows[i];
    }
    return count;
}

static void draw_tabs(Viewer *viewer, Rect row) {
    Tab first = panel_first_tab(viewer);
    float width = row.width / (float)(TAB_COUNT - first);
    for (Tab tab = first; tab < TAB_COUNT; tab++) {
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
    int count = list_rows(viewer, tab, rows);
    int button_rows = buttons_count(viewer, BAR_NONE, tab) > 0;
    int foot_rows = buttons_count(viewer, BAR_FOOT, TAB_NONE) > 0;
    float height = widget_row_height(&viewer->canvas), gap = floorf(height / 6);
    Rect inside =
        dock_begin(viewer, room, (float)(1 + button_rows + count + foot_rows) * height + 2 * gap);
    draw_tabs(viewer, rect_cut_top(&inside, height));
    if (foot_rows > 0)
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
