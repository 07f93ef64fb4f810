// What the window shows over the terrain.
#include "app/state.h"
#include "ui/timeline_bar.h"

static void draw_hint(App *app) {
    char text[80];
    snprintf(text, sizeof text, "%s%s  ·  H for help", mode_names[app->view.mode],
             app->walking ? "  ·  walking" : "");
    panel_label(&app->canvas, (Point){PANEL_MARGIN, PANEL_MARGIN},
                (TextStyle){.size = 12, .colour = INK}, text);
}

void hud_draw(App *app) {
    Canvas *canvas = &app->canvas;
    float scale;
    glfwGetWindowContentScale(app->window, &scale, NULL);
    canvas_begin(canvas, app->view.size.width, app->view.size.height, clamp_float(scale, 1, 4));
    timeline_bar_draw(canvas, &app->timeline, &app->terrain,
                      app->frame_seconds > 0 ? 1 / app->frame_seconds : 0);
    draw_hint(app);
    if (app->shows_help) {
        Table keys = {0};
        keys_describe(&keys);
        panel_help(canvas, &keys);
    }
}
