#include "ui/messages.h"

#include <string.h>

#include "base/text.h"
#include "ui/panels.h"

static void drop(Messages *messages, int at) {
    messages->count--;
    memmove(messages->items + at, messages->items + at + 1,
            (size_t)(messages->count - at) * sizeof messages->items[0]);
}

void messages_add(Messages *messages, const char *text, double until_s) {
    if (messages->count == MAX_MESSAGES)
        drop(messages, 0);
    text_printable(messages->items[messages->count].text, MESSAGE_SIZE, text);
    messages->items[messages->count++].until_s = until_s;
}

void messages_clear(Messages *messages) {
    messages->count = 0;
}

bool messages_expire(Messages *messages, double now_s) {
    int before = messages->count;
    for (int i = before - 1; i >= 0; i--)
        if (messages->items[i].until_s <= now_s)
            drop(messages, i);
    return messages->count < before;
}

void messages_draw(const Messages *messages, Canvas *canvas, Point corner, float width) {
    float highest = corner.y - canvas->height / 6;
    for (int i = messages->count - 1; i >= 0 && corner.y > highest; i--) {
        Colour colour = isinf(messages->items[i].until_s) ? (Colour){255, 170, 150, 255} : INK;
        TextStyle style = {panel_text_size(canvas), colour, ALIGN_LEFT, width};
        corner.y = panel_paragraph(canvas, corner, style, messages->items[i].text).y - 4;
    }
}
