#include "ui/widgets.h"

#include <stdio.h>

#include "base/text.h"
#include "ui/panels.h"

static const float RADIUS = 4, PADDING = 5;

#define DARK_INK ((Colour){24, 22, 16, 255})
#define DISABLED_INK ((Colour){190, 198, 208, 110})

static Colour white(uint8_t opacity) {
    return (Colour){255, 255, 255, opacity};
}

static Colour ground_of(Mood mood) {
    if (mood.is_disabled)
        return white(8);
    return white(mood.is_hovered ? 48 : 22);
}

Colour widget_ink(Mood mood) {
    return mood.is_disabled ? DISABLED_INK : INK;
}

float widget_row_height(const Canvas *canvas) {
    return panel_is_short(canvas) ? 18 : 26;
}

void widget_text(Canvas *canvas, Rect rect, Align align, Colour colour, const char *text) {
    TextStyle style = {.size = panel_text_size(canvas),
                       .colour = colour,
                       .align = align,
                       .max_width = max_float(rect.width, 1)};
    Point at = {rect.x + rect.width * (float)align / 2, rect_centre(rect).y};
    canvas_text(canvas, at, style, text);
}

float widget_button_width(Canvas *canvas, const char *label) {
    float size = panel_text_size(canvas);
    return canvas_text_width(canvas, size, label) + 1.4F * size;
}

void widget_button(Canvas *canvas, Rect rect, const char *label, Mood mood) {
    canvas_rounded(canvas, rect, RADIUS, mood.is_on ? ACCENT : ground_of(mood));
    widget_text(canvas, rect, ALIGN_CENTRE, mood.is_on ? DARK_INK : widget_ink(mood), label);
}

void widget_tab(Canvas *canvas, Rect rect, const char *label, Mood mood) {
    if (mood.is_hovered)
        canvas_rounded(canvas, rect, RADIUS, white(22));
    widget_text(canvas, rect, ALIGN_CENTRE, mood.is_on ? ACCENT : FAINT_INK, label);
    if (mood.is_on)
        canvas_rect(canvas, rect_inset(rect_cut_bottom(&rect, 2), PADDING, 0), ACCENT);
}

void widget_switch(Canvas *canvas, Rect rect, Mood mood) {
    float radius = 0.6F * panel_text_size(canvas), middle = rect_centre(rect).y;
    Rect pill = {rect.x, middle - radius, 3.6F * radius, 2 * radius};
    canvas_rounded(canvas, pill, radius, mood.is_on ? ACCENT : white(mood.is_hovered ? 80 : 50));
    Point knob = {mood.is_on ? pill.x + pill.width - radius : pill.x + radius, middle};
    canvas_disc(canvas, knob, radius - 2, mood.is_on ? DARK_INK : widget_ink(mood));
}

void widget_slider(Canvas *canvas, Rect track, double share, Mood mood) {
    Point knob = {track.x + track.width * (float)share, rect_centre(track).y};
    Rect groove = {track.x, knob.y - 1.5F, track.width, 3};
    canvas_rect(canvas, groove, white(mood.is_disabled ? 20 : 60));
    if (mood.is_disabled)
        return;
    groove.width = knob.x - track.x;
    canvas_rect(canvas, groove, mood.is_on ? ACCENT : white(90));
    float radius = 0.45F * panel_text_size(canvas) + (float)mood.is_hovered;
    canvas_disc(canvas, knob, radius, mood.is_on ? INK : FAINT_INK);
}

void widget_box(Canvas *canvas, Rect rect, const char *text, bool has_arrow, Mood mood) {
    canvas_rounded(canvas, rect, RADIUS, ground_of(mood));
    rect = rect_inset(rect, PADDING, 0);
    if (has_arrow) {
        Point at = rect_centre(rect_cut_right(&rect, 10));
        canvas_triangle(canvas, (Point){at.x - 4, at.y - 2}, (Point){at.x, at.y + 3},
                        (Point){at.x + 4, at.y - 2}, mood.is_disabled ? DISABLED_INK : FAINT_INK);
    }
    widget_text(canvas, rect, ALIGN_LEFT,
                mood.is_on || mood.is_disabled ? widget_ink(mood) : FAINT_INK, text);
}

static float width_up_to(Canvas *canvas, const char *text, const char *end) {
    char part[MESSAGE_SIZE];
    snprintf(part, sizeof part, "%.*s", (int)(end - text), text);
    return canvas_text_width(canvas, panel_text_size(canvas), part);
}

void widget_typing(Canvas *canvas, Rect rect, const char *text, int caret) {
    canvas_rounded(canvas, rect, RADIUS, ACCENT);
    canvas_rounded(canvas, rect_inset(rect, 1, 1), RADIUS - 1, (Colour){8, 10, 14, 255});
    rect = rect_inset(rect, PADDING, 3);
    const char *end = text + (caret < 0 ? strlen(text) : (size_t)caret);
    float room = rect.width - (*end ? 12.0F : 1.0F); // an ellipsis may follow the caret
    while (text < end && width_up_to(canvas, text, end) > room)
        text_next_character(&text);
    float width = width_up_to(canvas, text, end);
    if (caret < 0 && width > 0)
        canvas_rect(canvas, (Rect){rect.x, rect.y, width, rect.height},
                    (Colour){70, 110, 170, 255});
    else
        canvas_rect(canvas, (Rect){rect.x + width, rect.y, 1, rect.height}, ACCENT);
    widget_text(canvas, rect, ALIGN_LEFT, INK, text);
}
