// The figures of the selected shape: a line's profile, or a zone's volumes.
#include "ui/map_names.h"
#include "ui/profile_chart.h"
#include "ui/totals.h"
#include "viewer/overlay/overlay.h"

static const float MARGIN = 6, LINE = 1.5F; // the second is of the text size

// Its head

static void commit_name(Viewer *viewer, const Field *field) {
    ruler_rename(viewer, field->text);
}

static void begin_renaming(Viewer *viewer, const Hotspot *hotspot) {
    (void)hotspot;
    if (ruler_shape(viewer))
        field_begin(viewer, (Field){.commit = commit_name}, ruler_shape(viewer)->name);
}

static void dismiss(Viewer *viewer) {
    if (viewer->ruler.is_on)
        ruler_finish(viewer);
    else
        ruler_select(viewer, NO_SHAPE);
}

typedef enum { BUTTON_DISMISS, BUTTON_DELETE, BUTTON_UNDO } CardButton;

static void press(Viewer *viewer, const Hotspot *hotspot) {
    static void (*const deeds[])(Viewer *) = {
        [BUTTON_DISMISS] = dismiss, [BUTTON_DELETE] = ruler_delete, [BUTTON_UNDO] = ruler_undo};
    deeds[hotspot->index](viewer);
}

static void draw_button(Viewer *viewer, Rect *row, CardButton button, const char *label,
                        Mood mood) {
    Rect rect = rect_cut_right(row, widget_button_width(&viewer->canvas, label) - 4);
    rect_cut_right(row, 2);
    button_draw(viewer, (Hotspot){.rect = rect, .on_press = press, .index = (int)button}, label,
                mood);
}

static void draw_head(Viewer *viewer, Rect row, const Outline *shape) {
    const Ruler *ruler = &viewer->ruler;
    if (viewer->field.commit == commit_name) {
        field_draw(viewer, row);
        return;
    }
    draw_button(viewer, &row, BUTTON_DISMISS, ruler->is_on ? "Done" : "Close",
                (Mood){.is_on = ruler->is_on});
    draw_button(viewer, &row, BUTTON_DELETE, "Delete", (Mood){0});
    draw_button(viewer, &row, BUTTON_UNDO, "Undo", (Mood){.is_disabled = ruler->undo_count == 0});
    bool is_hovered =
        hotspots_add(&viewer->hotspots,
                     (Hotspot){.rect = row, .on_press = begin_renaming, .tip = "click to rename"});
    widget_text(&viewer->canvas, row, ALIGN_LEFT, is_hovered ? INK : ACCENT, shape->name);
}

// Draws its ground and its head, and returns the room for so tall a body.
static Rect begin_card(Viewer *viewer, Point corner, float width, float body_height,
                       const Outline *shape) {
    Canvas *canvas = &viewer->canvas;
    float head = 1.8F * panel_text_size(canvas);
    Rect card = {corner.x - width, corner.y, width, head + 2 + body_height + 2 * MARGIN};
    canvas_rounded(canvas, card, 6, DENSE_PANEL);
    if (!viewer->ruler.is_open) // else a click that is meant for the ground goes through
        hotspots_add(&viewer->hotspots, (Hotspot){.rect = card});
    Rect inside = rect_inset(card, MARGIN, MARGIN);
    draw_head(viewer, rect_cut_top(&inside, head), shape);
    rect_cut_top(&inside, 2);
    return inside;
}

// A line

static void draw_line_card(Viewer *viewer, Point corner, const Outline *shape) {
    Canvas *canvas = &viewer->canvas;
    const Profile *profile = &viewer->ruler.profile;
    const View *view = &viewer->visit.view;
    float line = LINE * panel_text_size(canvas);
    bool is_cramped = overlay_is_cramped(canvas);
    bool has_chart =
        profile->count > 0 && !(is_cramped && viewer->ruler.is_open); // it would hide the ground
    float chart = (panel_is_short(canvas) ? 44.0F : 120.0F) +
                  profile_chart_key_height(canvas, &viewer->visit.project->terrain);
    float width = is_cramped ? 18.6F * panel_text_size(canvas) : 360;
    Rect body = begin_card(viewer, corner, width, line + (has_chart ? chart : 0), shape);
    if (profile->count == 0) {
        widget_text(canvas, body, ALIGN_LEFT, FAINT_INK,
                    viewer->ruler.is_open ? "Point at the ground" : "It crosses no ground");
        return;
    }
    widget_text(canvas, rect_cut_top(&body, line), ALIGN_LEFT, INK,
                profile_summary(profile, view->position, !is_cramped).text);
    if (!has_chart)
        return;
    int station = profile_chart_draw(canvas, body, profile, view,
                                     mouse_hotspot(viewer) ? mouse_point(viewer) : (Point){-1, -1});
    if (station >= 0)
        marks_draw_dot(viewer, profile->stations[station].at);
}

// A zone

// NULL until it is measured as it is now.
static const ZoneChange *zone_figures(const Viewer *viewer, bool *is_doubtful) {
    const Ruler *ruler = &viewer->ruler;
    const Project *project = viewer->visit.project;
    const Findings *findings =
        measurer_findings(&viewer->measurer, &viewer->visit.view, &project->terrain);
    if (!findings || !findings->has_figures || ruler->moved_zones)
        return NULL;
    *is_doubtful = findings->comparison.stable.is_doubtful;
    int index =
        project->filed_zone_count + drawing_zones_before(&project->drawing, ruler->selected);
    return &findings->comparison.zones[index];
}

static Caption waiting_caption(const Viewer *viewer) {
    if (viewer->ruler.is_misaligned && !viewer->ruler.owes_alignment && !loading_is_busy(viewer))
        return (Caption){"The maps are not aligned around it"};
    return progress_caption(&viewer->measurer.progress, "Measuring");
}

static void draw_zone_card(Viewer *viewer, Point corner, const Outline *shape) {
    Canvas *canvas = &viewer->canvas;
    const Terrain *terrain = &viewer->visit.project->terrain;
    bool is_doubtful = false;
    const ZoneChange *zone = zone_figures(viewer, &is_doubtful);
    Table table = zone ? totals_of_zone(zone, terrain->map_count == 1, is_doubtful) : (Table){0};
    float size = panel_text_size(canvas), line = (panel_is_short(canvas) ? 1.25F : LINE) * size;
    Rect body = begin_card(viewer, corner, (overlay_is_cramped(canvas) ? 18.6F : 22) * size,
                           line * (float)(1 + max_int(table.count, 4)), shape);
    MapName against = {"against a plane through its border"};
    if (terrain->map_count > 1)
        against =
            pair_name_fitted(canvas, terrain, view_pair(&viewer->visit.view, terrain->map_count),
                             (TextStyle){.size = size, .max_width = body.width});
    widget_text(canvas, rect_cut_top(&body, line), ALIGN_LEFT, FAINT_INK, against.text);
    if (!zone || zone->change.samples == 0) {
        widget_text(canvas, body, ALIGN_CENTRE, FAINT_INK,
                    zone ? "It holds no ground to measure" : waiting_caption(viewer).text);
        return;
    }
    for (int i = 0; i < table.count; i++) {
        Rect row = rect_cut_top(&body, line);
        widget_text(canvas, row, ALIGN_LEFT, FAINT_INK, table.rows[i].label);
        widget_text(canvas, row, ALIGN_RIGHT, INK, table.rows[i].value);
    }
}

// So that the mouse alone can bring it back.
static void draw_deleted_card(Viewer *viewer, Point corner) {
    Canvas *canvas = &viewer->canvas;
    float size = panel_text_size(canvas);
    Rect card = {corner.x - 14 * size, corner.y, 14 * size, 1.8F * size + 2 * MARGIN};
    canvas_rounded(canvas, card, 6, DENSE_PANEL);
    hotspots_add(&viewer->hotspots, (Hotspot){.rect = card});
    Rect row = rect_inset(card, MARGIN, MARGIN);
    draw_button(viewer, &row, BUTTON_DISMISS, "Close", (Mood){0});
    draw_button(viewer, &row, BUTTON_UNDO, "Undo", (Mood){0});
    widget_text(canvas, row, ALIGN_LEFT, FAINT_INK, "Deleted");
}

void ruler_card_draw(Viewer *viewer, Point corner) {
    const Project *project = viewer->visit.project;
    if (viewer->ruler.has_deleted)
        draw_deleted_card(viewer, corner);
    if (viewer->ruler.selected == NO_SHAPE || project->terrain.is_preview)
        return;
    const Outline *shape = ruler_shape(viewer);
    if (shape->is_line)
        draw_line_card(viewer, corner, shape);
    else
        draw_zone_card(viewer, corner, shape);
}
