// What the window shows over the terrain, or in its place.
#include "base/memory.h"
#include "base/units.h"
#include "render/context/window.h"
#include "ui/captions.h"
#include "ui/legend.h"
#include "ui/paint.h"
#include "ui/readout.h"
#include "ui/timeline_bar.h"
#include "ui/totals.h"
#include "ui/zone_names.h"
#include "viewer/state.h"

#define DOT "  ·  "

static const float COMPASS_RADIUS = 21, GAP = 4;
static const float CARD_WIDTH = 460, CARD_HEIGHT = 150;
static const Colour CARD_COLOUR = {24, 29, 38, 255};

typedef struct {
    char text[200];
} Label;

#define append(label, ...) text_append((label)->text, sizeof(label)->text, __VA_ARGS__)

static float scale_of(const Viewer *viewer) {
    float scale;
    glfwGetWindowContentScale(viewer->window, &scale, NULL);
    return clamp_float(scale, 1, 4);
}

static TextStyle label_style(const Canvas *canvas) {
    return (TextStyle){.size = panel_text_size(canvas), .colour = INK};
}

// Such as "Reading 45%".
static Label progress_label(const Progress *progress, const char *between_stages) {
    Label label = {""};
    const char *stage = progress->stage;
    double share = progress_share(progress);
    if (!stage || progress->is_cancelled)
        append(&label, "%s…", between_stages);
    else if (share == 0)
        append(&label, "%s…", stage);
    else
        append(&label, "%s %.0f%%", stage, floor(100 * share));
    return label;
}

static Label loading_label(const Viewer *viewer) {
    Label label = progress_label(&viewer->loading.log.progress, "Loading");
    append(&label, DOT "Esc to %s", loading_can_stop(viewer) ? "stop" : "quit");
    return label;
}

static Label status_label(const Viewer *viewer) {
    const Visit *visit = &viewer->visit;
    FrameFacts facts = renderer_facts(viewer->renderer);
    Label label = {""};
    append(&label, "%s", modes[visit->view.mode].name);
    if (visit->walking)
        append(&label, DOT "walking");
    if (visit->project->terrain.is_preview)
        append(&label, DOT "preview");
    else if (facts.is_loading)
        append(&label, DOT "loading…");
    if (facts.detail_px > visit->view.detail_px)
        append(&label, DOT "detail eased to %.1f px", facts.detail_px);
    append(&label, DOT "H for help");
    return label;
}

static bool points_at_ground(const Mouse *mouse) {
    if (mouse->is_captured)
        return true;
    return mouse->is_known && !mouse->is_outside && mouse->drag == DRAG_NONE;
}

// The status, and under it any title, the progress of a load and what the pointer is on.
static void draw_top_left(Viewer *viewer) {
    Canvas *canvas = &viewer->canvas;
    const Visit *visit = &viewer->visit;
    Point at = {PANEL_MARGIN, PANEL_MARGIN};
    at.y += panel_label(canvas, at, label_style(canvas), status_label(viewer).text).height + GAP;
    if (visit->view.title) {
        TextStyle style = {.size = 1.5F * panel_text_size(canvas),
                           .colour = INK,
                           .max_width = max_float(canvas->width - 100, 1)};
        at = caption_line(canvas, at, style, visit->view.title);
    }
    if (loading_is_busy(viewer)) {
        TextStyle style = label_style(canvas);
        style.colour = ACCENT;
        at.y += panel_label(canvas, at, style, loading_label(viewer).text).height + GAP;
    }
    if (points_at_ground(&viewer->mouse)) {
        Table table = readout_at(&visit->project->scenery, &visit->view, mouse_pixel(viewer));
        panel_table(canvas, at, panel_text_size(canvas), &table);
    }
}

bool hud_awaits_volumes(const Viewer *viewer) {
    if (loading_is_busy(viewer) || viewer->visit.project->terrain.map_count < 2)
        return false;
    return !viewer->volumes.is_settled[visit_pair(&viewer->visit)];
}

// Empty if there is nothing to say.
static Label volumes_label(const Viewer *viewer) {
    const Volumes *volumes = &viewer->volumes;
    const Terrain *terrain = &viewer->visit.project->terrain;
    if (hud_awaits_volumes(viewer))
        return progress_label(&volumes->log.progress, "Measuring");
    Label label = {""};
    const Comparison *comparison = volumes->changes[visit_pair(&viewer->visit)];
    if (!comparison)
        return label;
    append(&label, "%s", totals_text(comparison, viewer->canvas.width > 900).text);
    if (terrain->is_reduced)
        append(&label, DOT "reduced");
    if (viewer->canvas.width > 700 && terrain_scale_is_assumed(terrain))
        append(&label, DOT "scale assumed");
    return label;
}

static void draw_top_right(Viewer *viewer) {
    Canvas *canvas = &viewer->canvas;
    Point centre = {canvas->width - PANEL_MARGIN - COMPASS_RADIUS, PANEL_MARGIN + COMPASS_RADIUS};
    canvas_disc(canvas, centre, COMPASS_RADIUS, PANEL);
    legend_compass(canvas, centre, viewer->visit.view.camera.yaw, INK);
    Label volumes = volumes_label(viewer);
    TextStyle style = label_style(canvas);
    style.align = ALIGN_RIGHT;
    if (*volumes.text)
        panel_label(canvas, (Point){centre.x - COMPASS_RADIUS - 6, PANEL_MARGIN}, style,
                    volumes.text);
}

static void draw_foot(Viewer *viewer) {
    Canvas *canvas = &viewer->canvas;
    const Visit *visit = &viewer->visit;
    double frames_per_second = viewer->frame_seconds > 0 ? 1 / viewer->frame_seconds : 0;
    timeline_bar_draw(canvas, &visit->timeline, &visit->project->terrain, frames_per_second);
    float above_bar = timeline_bar_layout(canvas, &visit->timeline).panel.y - 6;
    legend_panel(canvas, (Point){canvas->width - PANEL_MARGIN, above_bar}, &visit->view);
    float legend_width = legend_is_needed(&visit->view) ? LEGEND_WIDTH : 0;
    messages_draw(&viewer->messages, canvas, (Point){PANEL_MARGIN, above_bar},
                  clamp_float(canvas->width - legend_width - 44, 100, 640));
}

void hud_draw(Viewer *viewer) {
    Canvas *canvas = &viewer->canvas;
    Size size = viewer->visit.view.size;
    canvas_begin(canvas, size.width, size.height, scale_of(viewer));
    draw_top_left(viewer);
    draw_top_right(viewer);
    draw_foot(viewer);
    zone_names_draw(canvas, &viewer->visit.project->scenery, &viewer->visit.view);
    if (viewer->mouse.is_captured)
        canvas_disc(canvas, (Point){canvas->width / 2, canvas->height / 2}, 2, INK);
    if (viewer->shows_help) {
        Table keys = viewer_keys();
        panel_help(canvas, &keys);
    }
}

static void draw_loading_card(Viewer *viewer) {
    Canvas *canvas = &viewer->canvas;
    const Paths *maps = &viewer->loading.opening.request.maps;
    Label title = {""};
    append(&title, "%s", maps->count > 0 ? path_name(maps->items[0]) : "terramorph");
    if (maps->count > 1)
        append(&title, " and %d more", maps->count - 1);

    Point centre = {canvas->width / 2, canvas->height / 2};
    TextStyle style = {
        .size = 16, .colour = INK, .align = ALIGN_CENTRE, .max_width = canvas->width - 20};
    canvas_text(canvas, (Point){centre.x, centre.y - 26}, style, title.text);
    Rect bar = {.x = centre.x - 140, .y = centre.y - 2, .width = 280, .height = 4};
    canvas_rect(canvas, bar, TRACK);
    bar.width *= (float)progress_share(&viewer->loading.log.progress);
    canvas_rect(canvas, bar, ACCENT);
    style.size = 12;
    style.colour = FAINT_INK;
    canvas_text(canvas, (Point){centre.x, centre.y + 22}, style, loading_label(viewer).text);
}

// It is painted on the CPU, since there may be no renderer yet.
bool hud_show_card(Viewer *viewer, Error *error) {
    Canvas *canvas = &viewer->canvas;
    float scale = scale_of(viewer);
    Picture card = {.cols = (int)(CARD_WIDTH * scale),
                    .rows = (int)(CARD_HEIGHT * scale),
                    .channels = 3,
                    .white = 255};
    card.samples = allocate(area_of(card.cols, card.rows), 3, error);
    if (!card.samples)
        return false;
    canvas_begin(canvas, card.cols, card.rows, scale);
    canvas_rect(canvas, (Rect){.width = canvas->width, .height = canvas->height}, CARD_COLOUR);
    if (viewer->visit.project)
        messages_draw(&viewer->messages, canvas, (Point){PANEL_MARGIN, canvas->height - 40},
                      canvas->width - 40);
    else
        draw_loading_card(viewer);
    canvas_paint(canvas, &card);
    window_show_card(viewer->window, &card);
    picture_free(&card);
    return true;
}
