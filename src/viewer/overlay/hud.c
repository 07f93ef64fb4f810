// The overlay as a whole, and its calm parts: the status, the readout and the timeline.
#include "ui/captions.h"
#include "ui/legend.h"
#include "ui/readout.h"
#include "ui/timeline_bar.h"
#include "ui/zone_names.h"
#include "viewer/overlay/overlay.h"

static const float COMPASS_RADIUS = 21, TIP_WIDTH = 260;
static const double QUIET_LOAD_S = 0.3; // an adjustment that is over sooner shows no progress

static TextStyle label_style(const Canvas *canvas, Colour colour) {
    return (TextStyle){.size = panel_text_size(canvas), .colour = colour};
}

Caption progress_caption(const Progress *progress, const char *between_stages) {
    Caption caption = {""};
    const char *stage = progress->stage;
    double share = progress_share(progress);
    if (!stage || progress->is_cancelled)
        text_add(&caption, "%s…", between_stages);
    else if (share == 0)
        text_add(&caption, "%s…", stage);
    else
        text_add(&caption, "%s %.0f%%", stage, floor(100 * share));
    return caption;
}

Caption loading_caption(const Viewer *viewer) {
    Caption caption = progress_caption(&viewer->loading.log.progress, "Loading");
    if (loading_can_stop(viewer))
        text_add(&caption, DOT "Esc to stop");
    else if (!viewer->ruler.is_misaligned)
        text_add(&caption, DOT "Esc to quit");
    return caption;
}

// The top left

static void add_status(Caption *caption, const char *text) {
    text_add(caption, "%s%s", *caption->text ? DOT : "", text);
}

// Empty if all is as usual.
static Caption status_caption(const Viewer *viewer) {
    const Visit *visit = &viewer->visit;
    FrameFacts facts = renderer_facts(viewer->renderer);
    Caption caption = {""};
    if (visit->view.mode != MODE_SHADED)
        add_status(&caption, modes[visit->view.mode].name);
    if (visit->walking)
        add_status(&caption, "walking");
    if (viewer_is_page(viewer) && visit->project->terrain.is_reduced)
        add_status(&caption, "heights are of reduced maps");
    if (visit->project->terrain.is_preview)
        add_status(&caption, "preview");
    else if (facts.is_loading)
        add_status(&caption, "loading…");
    if (facts.detail_px > visit->view.detail_px) {
        add_status(&caption, "detail eased");
        text_add(&caption, " to %.1f px", facts.detail_px);
    }
    if (viewer->picture.share < 1) {
        add_status(&caption, "no GPU:");
        text_add(&caption, " %.0f%% resolution while moving", 100 * viewer->picture.share);
    }
    return caption;
}

static const char *ruler_hint(const Viewer *viewer) {
    const Ruler *ruler = &viewer->ruler;
    if (!ruler->is_open)
        return "Click the ground to start a line or a zone";
    if (shape_corners(ruler_shape(viewer)) < 3)
        return "Click to go on, twice to end";
    return "Click the first point for a zone";
}

static void add_notice(Canvas *canvas, Point *at, const char *text) {
    at->y += panel_label(canvas, *at, label_style(canvas, ACCENT), text).height + OVERLAY_GAP;
}

static bool shows_loading(const Viewer *viewer) {
    const Loading *loading = &viewer->loading;
    if (loading->adjustment != ADJUSTMENT_NONE && glfwGetTime() - loading->started_s < QUIET_LOAD_S)
        return false;
    return loading_is_busy(viewer);
}

// It gives way to all else, and a small window is left clear to draw on.
static void draw_readout(Viewer *viewer, Point at, float bottom) {
    Canvas *canvas = &viewer->canvas;
    const Visit *visit = &viewer->visit;
    bool is_cramped = overlay_is_cramped(canvas);
    if (!mouse_is_on_picture(viewer) ||
        (is_cramped && (viewer->ruler.is_on || viewer->ruler.selected != NO_SHAPE)))
        return;
    int name_letters = is_cramped ? 14 : 28;
    Table table =
        readout_at(&visit->project->scenery, &visit->view, mouse_pixel(viewer), name_letters);
    volumes_add_zone(viewer, &table, name_letters);
    float size = panel_text_size(canvas);
    if (at.x + panel_table_width(canvas, size, &table) >=
        canvas->width - PANEL_MARGIN - 2 * COMPASS_RADIUS)
        return;
    float height = panel_table_height(size, &table);
    if (overlay_is_upright(canvas) && mouse_point(viewer).y < at.y + height + 2 * size)
        at.y = bottom - height; // or it would hide the very ground that it tells of
    if (viewer_is_page(viewer) && table.count > 0) // a finger leaves no pointer behind
        marks_draw_spot(viewer, mouse_point(viewer));
    panel_table(canvas, at, size, &table);
}

// Any title, the status, what is going on, and what the pointer is on.
static void draw_left_column(Viewer *viewer, Point at, float bottom) {
    Canvas *canvas = &viewer->canvas;
    const Visit *visit = &viewer->visit;
    if (visit->view.title) {
        TextStyle style = {.size = 1.5F * panel_text_size(canvas),
                           .colour = INK,
                           .max_width = max_float(canvas->width - at.x - 90, 1)};
        at = caption_line(canvas, at, style, visit->view.title);
    }
    Caption status = status_caption(viewer);
    TextStyle status_style = label_style_within(canvas, canvas->width - PANEL_MARGIN - at.x);
    if (*status.text)
        at.y += panel_label(canvas, at, status_style, status.text).height + OVERLAY_GAP;
    if (shows_loading(viewer))
        add_notice(canvas, &at, loading_caption(viewer).text);
    if (viewer->screenshot.is_wanted || viewer->screenshot.context)
        add_notice(canvas, &at, "Drawing the screenshot…");
    if (viewer->wants_scene_saved)
        add_notice(canvas, &at, "Saving once the maps are read…");
    if (viewer->pin.is_sought)
        add_notice(canvas, &at, progress_caption(&viewer->measurer.progress, "Searching").text);
    if (viewer->ruler.is_on)
        add_notice(canvas, &at, ruler_hint(viewer));
    if (glfwGetTime() < viewer->flash_until_s)
        add_notice(canvas, &at, viewer->flash);
    draw_readout(viewer, at, bottom);
}

// The top right

bool hud_awaits_figures(const Viewer *viewer) {
    const Visit *visit = &viewer->visit;
    if (!visit->project || loading_is_busy(viewer) || viewer->ruler.is_misaligned)
        return false;
    const Project *project = visit->project;
    if (viewer->pin.is_sought ||
        !measurer_has_served(&viewer->measurer, &visit->view, &project->terrain))
        return true;
    if (project->terrain.map_count < 2 && project->zones.count == project->filed_zone_count)
        return false;
    const Findings *findings =
        measurer_findings(&viewer->measurer, &visit->view, &project->terrain);
    return !findings || !findings->is_settled;
}

// Clear of what lies left of `left`. Returns where the next thing goes.
static Point draw_top_right(Viewer *viewer, float left) {
    Canvas *canvas = &viewer->canvas;
    Point centre = {canvas->width - PANEL_MARGIN - COMPASS_RADIUS, PANEL_MARGIN + COMPASS_RADIUS};
    canvas_disc(canvas, centre, COMPASS_RADIUS, PANEL);
    legend_compass(canvas, centre, viewer->visit.view.camera.yaw, INK);
    float bottom = centre.y + COMPASS_RADIUS;
    if (!overlay_is_upright(canvas)) {
        Point corner = {centre.x - COMPASS_RADIUS - 6, PANEL_MARGIN};
        bottom = max_float(bottom, volumes_draw_at_top(viewer, corner, left));
    }
    return (Point){canvas->width - PANEL_MARGIN, bottom + OVERLAY_GAP};
}

// The foot

static void press_play(Viewer *viewer, const Hotspot *hotspot) {
    (void)hotspot;
    viewer->visit.timeline.playing = !viewer->visit.timeline.playing;
}

static void seek(Viewer *viewer, const Hotspot *hotspot) {
    (void)hotspot;
    Timeline *timeline = &viewer->visit.timeline;
    TimelineBar bar = timeline_bar_layout(&viewer->canvas, timeline);
    timeline_seek(timeline, timeline_bar_position(&bar, timeline, mouse_point(viewer).x));
}

// Returns the top of the bar.
static float draw_timeline(Viewer *viewer) {
    Canvas *canvas = &viewer->canvas;
    const Visit *visit = &viewer->visit;
    double frames_per_second = viewer->frame_seconds > 0 ? 1 / viewer->frame_seconds : 0;
    timeline_bar_draw(canvas, &visit->timeline, &visit->project->terrain, frames_per_second);
    TimelineBar bar = timeline_bar_layout(canvas, &visit->timeline);
    Rect reach = {bar.track.x - 16, bar.panel.y, bar.track.width + 32, bar.panel.height};
    hotspots_add(&viewer->hotspots, (Hotspot){.rect = bar.panel});
    hotspots_add(&viewer->hotspots, (Hotspot){.rect = reach, .on_press = seek, .on_drag = seek});
    hotspots_add(&viewer->hotspots, (Hotspot){.rect = bar.button, .on_press = press_play});
    return bar.panel.y;
}

// Upward from a bottom left corner. A shader's fault stays until the shader is mended.
static void draw_messages(Viewer *viewer, Point corner) {
    Canvas *canvas = &viewer->canvas;
    bool is_beside_legend =
        legend_is_needed(&viewer->visit.view) && canvas->width - corner.x > LEGEND_WIDTH + 200;
    TextStyle style = label_style(canvas, ERROR_INK);
    style.max_width = clamp_float(
        canvas->width - corner.x - (is_beside_legend ? (float)LEGEND_WIDTH : 0) - 36, 100, 640);
    if (*viewer->shaders.fault)
        corner.y = panel_paragraph(canvas, corner, style, viewer->shaders.fault).y - OVERLAY_GAP;
    messages_draw(&viewer->messages, canvas, corner, style.max_width);
}

// Beside the dock if it is of something there, so as to hide none of it, and else under the
// pointer.
static void draw_tip(Viewer *viewer, const Hotspot *hotspot, float dock_right) {
    Canvas *canvas = &viewer->canvas;
    Caption tip = {""};
    text_add(&tip, "%c%s", text_upper(*hotspot->tip), hotspot->tip + 1);
    if (hotspot->tip_keys)
        text_add(&tip, DOT "%s", hotspot->tip_keys);
    Rect rect = hotspot->rect;
    Point at = {rect.x, min_float(rect.y + rect.height, mouse_point(viewer).y + 16) + OVERLAY_GAP};
    if (rect.x < dock_right && rect.y > PANEL_MARGIN)
        at = (Point){dock_right, rect.y};
    TextStyle style = label_style(canvas, INK);
    style.max_width = clamp_float(canvas->width - dock_right - 30, 100, TIP_WIDTH);
    panel_tip(canvas, at, style, tip.text);
}

static void draw_parts(Viewer *viewer, const Hotspot *tipped) {
    Canvas *canvas = &viewer->canvas;
    const Visit *visit = &viewer->visit;
    marks_draw(viewer);
    Rect toolbar = buttons_draw_toolbar(viewer);
    Point card_corner = draw_top_right(viewer, toolbar.x + toolbar.width);
    float top = toolbar.y + toolbar.height + OVERLAY_GAP, bottom = draw_timeline(viewer) - 6;
    if (overlay_is_upright(canvas))
        bottom = volumes_draw_at_foot(viewer, bottom);
    Rect dock = {PANEL_MARGIN, top, dock_width(viewer), bottom - top};
    float left = dock.width > 0 ? dock.x + dock.width + OVERLAY_GAP : PANEL_MARGIN;
    bool is_under_card = viewer->ruler.selected != NO_SHAPE && canvas->height < 340;
    float clear_to = bottom;
    if (canvas->width - left > LEGEND_WIDTH && !is_under_card)
        clear_to -= legend_panel(canvas, (Point){canvas->width - PANEL_MARGIN, bottom},
                                 &visit->project->terrain, &visit->view);
    if (canvas->width - left > 19 * panel_text_size(canvas))
        ruler_card_draw(viewer, card_corner);
    if (!overlay_is_upright(canvas) || dock.width == 0)
        draw_left_column(viewer, (Point){left, top}, clear_to - OVERLAY_GAP);
    if (viewer->mouse.is_captured)
        canvas_disc(canvas, (Point){canvas->width / 2, canvas->height / 2}, 2, INK);
    draw_messages(viewer, (Point){left, bottom});
    dock_draw(viewer, dock);
    zone_names_draw(canvas, &visit->project->scenery, &visit->view);
    if (tipped->tip)
        draw_tip(viewer, tipped, dock.width > 0 ? left : 0);
}

void hud_draw(Viewer *viewer) {
    const Hotspot *hovered = mouse_hotspot(viewer);
    bool has_rested = viewer->mouse.drag == DRAG_NONE && glfwGetTime() >= viewer->mouse.tip_s;
    Hotspot tipped = hovered && has_rested ? *hovered : (Hotspot){0};
    hotspots_begin(&viewer->hotspots, hovered);
    Size size = viewer->visit.view.size;
    canvas_begin(&viewer->canvas, size.width, size.height, screen_scale(viewer));
    if (!viewer->hides_overlay)
        draw_parts(viewer, &tipped);
    hotspots_end(&viewer->hotspots);
}
