#include "ui/captions.h"

#include <stdio.h>

#include "base/paths.h"
#include "ui/legend.h"
#include "ui/panels.h"

// The name of the nearest map, which fades out toward the next.
static void draw_name(Canvas *canvas, const Terrain *terrain, double position) {
    int map = (int)lround(position) - 1;
    if (map < 0 || map >= terrain->map_count)
        return;
    const char *name = path_name(terrain->facts[map].path);
    char text[MESSAGE_SIZE];
    snprintf(text, sizeof text, "%.*s", (int)(path_extension(name) - name), name);
    size_t first = canvas->count;
    TextStyle style = {.size = 18, .colour = INK, .max_width = canvas->width - 50};
    panel_label(canvas, (Point){PANEL_MARGIN, PANEL_MARGIN}, style, text);
    double to_halfway = 0.5 - fabs(position - (map + 1));
    double opacity = clamp(6 * to_halfway, 0, 1);
    for (size_t i = first; i < canvas->count; i++)
        canvas->vertices[i].colour.a = (uint8_t)(canvas->vertices[i].colour.a * opacity);
}

void captions_draw(Canvas *canvas, const Terrain *terrain, const View *view, bool with_names) {
    Size size = view->size;
    double scale = clamp(fmin(size.width / 900.0, size.height / 540.0), 0.75, 8);
    canvas_begin(canvas, size.width, size.height, (float)scale);
    // A thumbnail has no room for a legend that could be read.
    if (canvas->width > 1.2F * LEGEND_WIDTH && canvas->height > 2.5F * LEGEND_HEIGHT)
        legend_panel(canvas, (Point){canvas->width - PANEL_MARGIN, canvas->height - PANEL_MARGIN},
                     view);
    if (with_names)
        draw_name(canvas, terrain, view->position);
}
