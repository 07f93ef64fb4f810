#include "ui/wipe_marks.h"

#include "ui/map_names.h"
#include "ui/panels.h"

static const float LEAST_ROOM = 30;

void wipe_draw_divider(Canvas *canvas, const View *view) {
    float x = wipe_divider_x(canvas, view);
    canvas_rect(canvas, (Rect){x - 2, 0, 4, canvas->height}, (Colour){0, 0, 0, 70});
    canvas_rect(canvas, (Rect){x - 1, 0, 2, canvas->height}, INK);
}

void wipe_draw_names(Canvas *canvas, const Terrain *terrain, const View *view, float y, float gap,
                     float size) {
    MapPair pair = view_pair(view, terrain->map_count);
    float x = wipe_divider_x(canvas, view);
    for (WipeSide side = 0; side < WIPE_SIDES; side++) {
        bool is_left = side == WIPE_LEFT;
        float room = (is_left ? x : canvas->width - x) - gap - 2 * size;
        TextStyle style = {.size = size,
                           .colour = INK,
                           .align = is_left ? ALIGN_RIGHT : ALIGN_LEFT,
                           .max_width = min_float(room, 20 * size)};
        if (room >= LEAST_ROOM)
            panel_label(
                canvas, (Point){is_left ? x - gap : x + gap, y}, style,
                map_name_fitted(canvas, terrain, is_left ? pair.before : pair.after, style).text);
    }
}
