// What the window shows over the terrain.
#include "base/text.h"
#include "base/units.h"
#include "ui/legend.h"
#include "ui/readout.h"
#include "ui/timeline_bar.h"
#include "viewer/state.h"

static const float COMPASS_RADIUS = 21;

static Rect draw_status(App *app) {
    char text[160];
    snprintf(text, sizeof text, "%s%s", mode_names[app->view.mode],
             app->walking ? "  ·  walking" : "");
    double detail_px = renderer_facts(app->renderer).detail_px;
    if (detail_px > app->view.detail_px)
        text_append(text, sizeof text, "  ·  detail eased to %.1f px", detail_px);
    text_append(text, sizeof text, "%s  ·  H for help",
                app->reload.loader.loading ? "  ·  loading…" : "");
    return panel_label(&app->canvas, (Point){PANEL_MARGIN, PANEL_MARGIN},
                       (TextStyle){.size = panel_text_size(&app->canvas), .colour = INK}, text);
}

static void draw_readout(App *app, Point at) {
    const Mouse *mouse = &app->mouse;
    Canvas *canvas = &app->canvas;
    if (mouse->is_captured)
        canvas_disc(canvas, (Point){canvas->width / 2, canvas->height / 2}, 2, INK);
    else if (!mouse->is_known || mouse->is_outside || mouse->drag != DRAG_NONE)
        return;
    Table table = readout_at(&app->world->project->scenery, &app->view, mouse_pixel(app));
    panel_table(canvas, at, panel_text_size(canvas), &table);
}

static void draw_compass_and_volumes(App *app) {
    Canvas *canvas = &app->canvas;
    Point centre = {canvas->width - PANEL_MARGIN - COMPASS_RADIUS, PANEL_MARGIN + COMPASS_RADIUS};
    canvas_disc(canvas, centre, COMPASS_RADIUS, PANEL);
    legend_compass(canvas, centre, app->view.camera.yaw, INK);
    const Terrain *terrain = &app->world->project->terrain;
    if (terrain->map_count < 2)
        return;
    const Change *change =
        &app->world->project->pairs[view_pair(&app->view, terrain->map_count)].change;
    char text[160];
    snprintf(text, sizeof text, "loss %s  ·  gain %s%s%s", volume_text(change->loss_m3).text,
             volume_text(change->gain_m3).text, terrain->is_reduced ? "  ·  sampled" : "",
             canvas->width > 700 && terrain_scale_is_assumed(terrain) ? "  ·  scale assumed" : "");
    panel_label(canvas, (Point){centre.x - COMPASS_RADIUS - 6, PANEL_MARGIN},
                (TextStyle){panel_text_size(canvas), INK, ALIGN_RIGHT, 0}, text);
}

void hud_draw(App *app) {
    Canvas *canvas = &app->canvas;
    float scale;
    glfwGetWindowContentScale(app->window, &scale, NULL);
    canvas_begin(canvas, app->view.size.width, app->view.size.height, clamp_float(scale, 1, 4));
    timeline_bar_draw(canvas, &app->timeline, &app->world->project->terrain,
                      app->frame_seconds > 0 ? 1 / app->frame_seconds : 0);
    Rect status = draw_status(app);
    draw_readout(app, (Point){status.x, status.y + status.height + 4});
    draw_compass_and_volumes(app);
    float above_bar = timeline_bar_layout(canvas).panel.y - 6;
    float legend_width = mode_has_scale(app->view.mode) ? LEGEND_WIDTH : 0;
    legend_panel(canvas, (Point){canvas->width - PANEL_MARGIN, above_bar}, &app->view);
    messages_draw(&app->messages, canvas, (Point){PANEL_MARGIN, above_bar},
                  clamp_float(canvas->width - legend_width - 44, 100, 640));
    if (app->shows_help) {
        Table keys = {0};
        keys_describe(&keys);
        panel_help(canvas, &keys);
    }
}
