// One row of the panel: a label, its widget, and a cross that puts the default back.
#include "ui/map_names.h"
#include "viewer/overlay/overlay.h"

static const float LABEL_WIDTH = 6, VALUE_WIDTH = 5.8F, RESET_WIDTH = 1.4F; // of the text size
static const float KNOB_ROOM = 7;

static bool is_same(Setting a, Setting b) {
    return a.option == b.option && a.part == b.part;
}

// What the mouse and the keys do

static void apply_or_tell(Viewer *viewer, bool ok, const Settings *settings, const Error *error) {
    if (ok)
        settings_apply(viewer, settings);
    else
        viewer_tell_error(viewer, error, false);
}

static void toggle(Viewer *viewer, const Hotspot *hotspot) {
    Settings settings = settings_now(viewer);
    setting_toggle(hotspot->setting, &settings);
    settings_apply(viewer, &settings);
}

static void reset(Viewer *viewer, const Hotspot *hotspot) {
    Settings settings = settings_now(viewer);
    setting_reset(hotspot->setting, &settings);
    settings_apply(viewer, &settings);
}

static Rect track_in(Rect rect) {
    return rect_inset(rect, KNOB_ROOM, 0);
}

static void slide(Viewer *viewer, const Hotspot *hotspot) {
    Rect track = track_in(hotspot->rect);
    double share = (mouse_point(viewer).x - track.x) / track.width;
    Settings settings = settings_now(viewer);
    Error error;
    apply_or_tell(viewer, setting_slide(hotspot->setting, &settings, share, &error), &settings,
                  &error);
}

static void commit(Viewer *viewer, const Field *field) {
    Settings settings = settings_now(viewer);
    Error error;
    const char *text = viewer_keep_text(viewer, field->text, &error);
    apply_or_tell(viewer, text && setting_type(field->setting, &settings, text, &error), &settings,
                  &error);
}

static void begin_typing(Viewer *viewer, const Hotspot *hotspot) {
    Settings settings = settings_now(viewer);
    field_begin(viewer, (Field){.commit = commit, .setting = hotspot->setting},
                setting_text(hotspot->setting, &settings).text);
}

static void open_list(Viewer *viewer, const Hotspot *hotspot) {
    viewer->dock.listed = hotspot->setting;
    viewer->dock.list_box = hotspot->rect;
}

static void close_list(Viewer *viewer, const Hotspot *hotspot) {
    (void)hotspot;
    viewer->dock.listed = (Setting){0};
}

static void choose(Viewer *viewer, const Hotspot *hotspot) {
    close_list(viewer, hotspot);
    Settings settings = settings_now(viewer);
    Error error;
    apply_or_tell(viewer, setting_choose(hotspot->setting, &settings, hotspot->index, &error),
                  &settings, &error);
}

// Drawing

typedef struct {
    Viewer *viewer;
    Setting setting;
    const Settings *settings;
    bool is_disabled;
} Row;

// The mood that the widget is then in.
static Mood add_hotspot(const Row *row, Rect rect, HotspotHandler *on_press,
                        HotspotHandler *on_drag) {
    if (row->is_disabled)
        return (Mood){.is_disabled = true};
    Hotspot hotspot = {
        .rect = rect, .on_press = on_press, .on_drag = on_drag, .setting = row->setting};
    if (on_press == reset)
        hotspot.tip = "back to the default";
    return (Mood){.is_hovered = hotspots_add(&row->viewer->hotspots, hotspot), .is_on = true};
}

static MapName item_name(const Row *row, int index, float width) {
    Canvas *canvas = &row->viewer->canvas;
    if (setting_lists_maps(row->setting))
        return map_name_fitted(canvas, row->settings->terrain, index,
                               (TextStyle){.size = panel_text_size(canvas), .max_width = width});
    MapName name = {""};
    text_append(name.text, sizeof name.text, "%s",
                setting_item(row->setting, row->settings, index));
    return name;
}

static void draw_value(const Row *row, Rect rect) {
    Mood mood = add_hotspot(row, rect, begin_typing, NULL);
    Phrase phrase = setting_phrase(row->setting, row->settings);
    const char *unset = setting_control(row->setting)->unset;
    mood.is_on = !unset || strcmp(phrase.text, unset) != 0;
    widget_box(&row->viewer->canvas, rect, phrase.text, false, mood);
}

static void draw_widget(const Row *row, Rect rect) {
    Canvas *canvas = &row->viewer->canvas;
    Setting setting = row->setting;
    Widget widget = setting_widget(setting);
    if (widget == WIDGET_SWITCH) {
        Mood mood = add_hotspot(row, rect, toggle, NULL);
        mood.is_on = setting_is_on(setting, row->settings);
        widget_switch(canvas, rect, mood);
    } else if (widget == WIDGET_LIST) {
        int chosen = setting_chosen(setting, row->settings);
        widget_box(canvas, rect,
                   chosen < 0 ? setting_phrase(setting, row->settings).text
                              : item_name(row, chosen, rect.width - 20).text,
                   true, add_hotspot(row, rect, open_list, NULL));
    } else if (widget == WIDGET_SLIDER) {
        draw_value(row, rect_cut_right(&rect, VALUE_WIDTH * panel_text_size(canvas)));
        rect_cut_right(&rect, 2);
        Mood mood = add_hotspot(row, rect, slide, slide);
        mood.is_on = !setting_is_default(setting, row->settings);
        widget_slider(canvas, track_in(rect), setting_share(setting, row->settings), mood);
    } else {
        draw_value(row, rect);
    }
}

void setting_row_draw(Viewer *viewer, Rect rect, Setting setting, const Settings *settings) {
    Canvas *canvas = &viewer->canvas;
    const Control *control = setting_control(setting);
    float size = panel_text_size(canvas);
    bool is_default = setting_is_default(setting, settings);
    Row row = {.viewer = viewer,
               .setting = setting,
               .settings = settings,
               .is_disabled =
                   is_default && control->matters && !control->matters(settings->terrain)};
    Hotspot label = {.rect = rect_cut_left(&rect, LABEL_WIDTH * size),
                     .tip = setting.option->help,
                     .tip_keys = setting.option->name};
    hotspots_add(&viewer->hotspots, label);
    widget_text(canvas, label.rect, ALIGN_LEFT, widget_ink((Mood){.is_disabled = row.is_disabled}),
                control->label);
    Rect cross = rect_cut_right(&rect, RESET_WIDTH * size);
    if (!is_default)
        widget_text(canvas, cross, ALIGN_CENTRE,
                    add_hotspot(&row, cross, reset, NULL).is_hovered ? ACCENT : FAINT_INK, "×");
    if (viewer->field.commit && is_same(viewer->field.setting, setting))
        field_draw(viewer, rect);
    else
        draw_widget(&row, rect);
}

// Under its box, or as far up as it must be to fit, in as many columns as that takes.
static Rect place_list(const Canvas *canvas, Rect box, int rows, int columns, float row_height) {
    Rect list = {.width = min_float(box.width * (float)columns, canvas->width),
                 .height = (float)rows * row_height};
    list.x = min_float(box.x, canvas->width - list.width);
    list.y = min_float(box.y + box.height + 2, canvas->height - list.height - 2);
    return list;
}

void setting_list_draw(Viewer *viewer) {
    Canvas *canvas = &viewer->canvas;
    Settings settings = settings_now(viewer);
    Row row = {.viewer = viewer, .setting = viewer->dock.listed, .settings = &settings};
    if (!row.setting.option)
        return;
    int count = 1;
    while (setting_item(row.setting, &settings, count))
        count++;
    float height = 1.7F * panel_text_size(canvas);
    int columns = divide_up(count, max_int((int)((canvas->height - 4) / height), 1));
    int rows = divide_up(count, columns), chosen = setting_chosen(row.setting, &settings);
    Rect list = place_list(canvas, viewer->dock.list_box, rows, columns, height);
    hotspots_add(&viewer->hotspots,
                 (Hotspot){.rect = {0, 0, canvas->width, canvas->height}, .on_press = close_list});
    canvas_rounded(canvas, rect_inset(list, -1, -1), 4, RAISED_PANEL);
    for (int i = 0; i < count; i++) {
        div_t place = div(i, rows);
        float width = list.width / (float)columns;
        Rect rect = {list.x + (float)place.quot * width, list.y + (float)place.rem * height, width,
                     height};
        if (hotspots_add(
                &viewer->hotspots,
                (Hotspot){.rect = rect, .on_press = choose, .setting = row.setting, .index = i}))
            canvas_rounded(canvas, rect, 3, (Colour){255, 255, 255, 36});
        rect = rect_inset(rect, 5, 0);
        widget_text(canvas, rect, ALIGN_LEFT, i == chosen ? ACCENT : INK,
                    item_name(&row, i, rect.width).text);
    }
}
