// The totals of the pair, and the figures of the zone under the pointer.
#include "ui/map_names.h"
#include "ui/totals.h"
#include "viewer/overlay/overlay.h"

// Empty if there is nothing to say.
static Caption totals_caption(const Viewer *viewer, bool has_room) {
    const Terrain *terrain = &viewer->visit.project->terrain;
    const Findings *findings = measurer_findings(&viewer->measurer, &viewer->visit.view, terrain);
    Caption caption = {""};
    if (terrain->map_count < 2)
        return caption;
    if (!findings || !findings->has_figures)
        return hud_awaits_figures(viewer)
                   ? progress_caption(&viewer->measurer.progress, "Measuring")
                   : caption;
    text_add(&caption, "%s", totals_text(&findings->comparison, has_room).text);
    if (terrain->is_reduced && !viewer_is_page(viewer)) // whose figures are of the full maps
        text_add(&caption, DOT "reduced");
    if (terrain_scale_is_assumed(terrain))
        text_add(&caption, DOT "scale assumed");
    return caption;
}

// Names the pair, unless it is plain which that is. Returns the height that it took.
static float draw_pair(Viewer *viewer, Point at, TextStyle style) {
    Canvas *canvas = &viewer->canvas;
    const View *view = &viewer->visit.view;
    const Terrain *terrain = &viewer->visit.project->terrain;
    if (terrain->map_count == 2 && view->pair[0] == 0)
        return 0;
    style.colour = FAINT_INK;
    MapName pair = pair_name_fitted(canvas, terrain, view_pair(view, terrain->map_count), style);
    return panel_label(canvas, at, style, pair.text).height;
}

// Cuts off the loss and the gain, for a line of their own, and returns the rest. NULL if there are
// none.
static const char *cut_after_gain(Caption *totals) {
    char *gap = strstr(totals->text, DOT);
    if (!gap)
        return NULL;
    *gap = '\0';
    return gap + strlen(DOT);
}

// A small window makes do with the net volume. A page has no other way to give the rest.
float volumes_draw_at_top(Viewer *viewer, Point corner, float left) {
    Canvas *canvas = &viewer->canvas;
    bool has_room = corner.x - left > 720;
    bool takes_two_lines = !has_room && viewer_is_page(viewer);
    Caption totals = totals_caption(viewer, has_room || takes_two_lines);
    if (!*totals.text)
        return corner.y;
    TextStyle style = label_style_within(canvas, corner.x - left);
    style.align = ALIGN_RIGHT;
    const char *net = takes_two_lines ? cut_after_gain(&totals) : NULL;
    if (net)
        corner.y += panel_label(canvas, corner, style, net).height + 2;
    corner.y += panel_label(canvas, corner, style, totals.text).height + 2;
    style.max_width = min_float(style.max_width, canvas->width / 3);
    return corner.y + draw_pair(viewer, corner, style);
}

float volumes_draw_at_foot(Viewer *viewer, float bottom) {
    Canvas *canvas = &viewer->canvas;
    Caption totals = totals_caption(viewer, true);
    if (!*totals.text)
        return bottom;
    TextStyle style = label_style_within(canvas, canvas->width - 2 * PANEL_MARGIN);
    float line = 2 * style.size + 2;
    const char *net = cut_after_gain(&totals);
    if (net) {
        bottom -= line;
        panel_label(canvas, (Point){PANEL_MARGIN, bottom}, style, net);
    }
    bottom -= line;
    panel_label(canvas, (Point){PANEL_MARGIN, bottom}, style, totals.text);
    return bottom - draw_pair(viewer, (Point){PANEL_MARGIN, bottom - line}, style) - OVERLAY_GAP;
}

// A zone that was drawn here has a card for its figures. One from a file has only this.
void volumes_add_zone(const Viewer *viewer, Table *table, int name_letters) {
    const Project *project = viewer->visit.project;
    const Grid *grid = &project->terrain.grid;
    const Findings *findings =
        measurer_findings(&viewer->measurer, &viewer->visit.view, &project->terrain);
    bool is_measured = findings && findings->has_figures && !viewer->ruler.moved_zones;
    Vec3 hit;
    if (project->filed_zone_count == 0 || !is_measured || !mouse_pick(viewer, &hit))
        return;
    Outlines filed = {.items = project->zones.items, .count = project->filed_zone_count};
    int zone = zones_find(&filed, (Xy){grid_col(grid, hit.x), grid_row(grid, hit.z)});
    if (zone < 0)
        return;
    const Comparison *comparison = &findings->comparison;
    Table figures = totals_of_zone(&comparison->zones[zone], project->terrain.map_count == 1,
                                   comparison->stable.is_doubtful);
    table_add(table, "Zone", "%s", name_cut(filed.items[zone].name, name_letters).text);
    for (int i = 0; i < figures.count; i++)
        table_add(table, figures.rows[i].label, "%s", figures.rows[i].value);
}
