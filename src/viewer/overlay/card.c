// What the window shows when it has no frame to show.
#include "base/memory.h"
#include "render/context/window.h"
#include "ui/paint.h"
#include "viewer/overlay/overlay.h"

static const float CARD_WIDTH = 460, CARD_HEIGHT = 150;
static const Colour CARD_COLOUR = {24, 29, 38, 255};

static void draw_loading_card(Viewer *viewer) {
    Canvas *canvas = &viewer->canvas;
    const Paths *maps = &viewer->loading.opening.request.maps;
    Caption title = {""};
    text_add(&title, "%s", maps->count > 0 ? path_name(maps->items[0]) : "terramorph");
    if (maps->count > 1)
        text_add(&title, " and %d more", maps->count - 1);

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
    canvas_text(canvas, (Point){centre.x, centre.y + 22}, style, loading_caption(viewer).text);
}

static void draw_failure(Viewer *viewer) {
    Canvas *canvas = &viewer->canvas;
    messages_draw(&viewer->messages, canvas, (Point){PANEL_MARGIN, canvas->height - 40},
                  canvas->width - 40);
    if (!viewer->loading.is_stranded)
        return;
    TextStyle style = {.size = 12, .colour = FAINT_INK, .align = ALIGN_CENTRE};
    canvas_text(canvas, (Point){canvas->width / 2, canvas->height - 20}, style,
                "Click to open other files, or drop them here" DOT "Esc to quit");
}

// It is painted on the CPU, since there may be no renderer yet.
bool card_show(Viewer *viewer, Error *error) {
    Canvas *canvas = &viewer->canvas;
    float scale = screen_scale(viewer);
    Picture card = {.cols = (int)(CARD_WIDTH * scale),
                    .rows = (int)(CARD_HEIGHT * scale),
                    .channels = 3,
                    .white = 255};
    card.samples = allocate(area_of(card.cols, card.rows), 3, error);
    if (!card.samples)
        return false;
    canvas_begin(canvas, card.cols, card.rows, scale);
    canvas_rect(canvas, (Rect){.width = canvas->width, .height = canvas->height}, CARD_COLOUR);
    if (viewer->visit.project || viewer->loading.is_stranded)
        draw_failure(viewer);
    else
        draw_loading_card(viewer);
    canvas_paint(canvas, &card);
    window_show_card(viewer->window, &card);
    picture_free(&card);
    return true;
}
