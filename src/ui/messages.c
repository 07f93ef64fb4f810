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
    for (int i = messages->count - 1; i >= 0; i--)
        if (strcmp(messages->items[i].text, text) == 0)
            drop(messages, i);
    if (messages->count == MAX_MESSAGES)
        drop(messages, 0);
    Message *message = &messages->items[messages->count++];
    text_printable(message->text, sizeof message->text, text);
    message->until_s = until_s;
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
        const Message *message = &messages->items[i];
        TextStyle style = {.size = panel_text_size(canvas),
                           .colour = isinf(message->until_s) ? ERROR_INK : INK,
                           .max_width = width};
        corner.y = panel_paragraph(canvas, corner, style, message->text).y - 4;
    }
}
