#include "ui/panels.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"

static const float LINE = 1.5F, GAP = 1.2F, PADDING = 0.7F; // of the text size

void table_add(Table *table, const char *label, const char *format, ...) {
    if (table->count == TABLE_ROWS)
        return;
    snprintf(table->rows[table->count].label, CELL_SIZE, "%s", label);
    va_list args;
    va_start(args, format);
    vsnprintf(table->rows[table->count++].value, CELL_SIZE, format, args);
    va_end(args);
}

Rect panel_label(Canvas *canvas, Point at, TextStyle style, const char *text) {
    float width = canvas_text_width(canvas, style.size, text), padding = PADDING * style.size;
    width = (style.max_width > 0 ? min_float(width, style.max_width) : width) + 2 * padding;
    Rect rect = {at.x - width * (float)style.align / 2, at.y, width, 2 * style.size};
    canvas_rounded(canvas, rect, style.size / 2, PANEL);
    style.align = ALIGN_LEFT;
    canvas_text(canvas, (Point){rect.x + padding, rect.y + style.size}, style, text);
    return rect;
}

// The widths of the widest label and the widest value.
static Point measure(Canvas *canvas, const Table *table, float size) {
    Point widths = {0};
    for (int i = 0; i < table->count; i++) {
        widths.x = max_float(widths.x, canvas_text_width(canvas, size, table->rows[i].label));
        widths.y = max_float(widths.y, canvas_text_width(canvas, size, table->rows[i].value));
    }
    return widths;
}

void panel_table(Canvas *canvas, Point at, float size, const Table *table) {
    if (table->count == 0)
        return;
    Point widths = measure(canvas, table, size);
    // In steps, so that the panel does not twitch as its figures change.
    float width = ceilf((widths.x + widths.y) / size / 2 + GAP / 2 + PADDING) * 2 * size;
    canvas_rounded(canvas, (Rect){at.x, at.y, width, ((float)table->count * LINE + PADDING) * size},
                   size / 2, PANEL);
    for (int i = 0; i < table->count; i++) {
        float y = at.y + (((float)i + 0.5F) * LINE + PADDING / 2) * size;
        canvas_text(canvas, (Point){at.x + PADDING * size, y},
                    (TextStyle){size, FAINT_INK, ALIGN_LEFT, 0}, table->rows[i].label);
        canvas_text(canvas, (Point){at.x + width - PADDING * size, y},
                    (TextStyle){size, INK, ALIGN_RIGHT, 0}, table->rows[i].value);
    }
}

// Copies as many whole words as fit, and at least one. Returns where the rest starts.
static const char *take_line(Canvas *canvas, TextStyle style, const char *text,
                             char line[MESSAGE_SIZE]) {
    size_t taken = strcspn(text, " ");
    while (text[taken]) {
        size_t more = taken + 1 + strcspn(text + taken + 1, " ");
        snprintf(line, MESSAGE_SIZE, "%.*s", (int)more, text);
        if (canvas_text_width(canvas, style.size, line) > style.max_width)
            break;
        taken = more;
    }
    snprintf(line, MESSAGE_SIZE, "%.*s", (int)taken, text);
    return text + taken + (text[taken] != '\0');
}

Rect panel_paragraph(Canvas *canvas, Point at, TextStyle style, const char *text) {
    char lines[4][MESSAGE_SIZE];
    int count = 0;
    float width = 0, padding = PADDING * style.size;
    for (; *text && count < 4; count++) {
        text = take_line(canvas, style, text, lines[count]);
        width = max_float(
            width, min_float(canvas_text_width(canvas, style.size, lines[count]), style.max_width));
    }
    float height = (float)count * LINE * style.size + padding;
    Rect rect = {at.x, at.y - height, width + 2 * padding, height};
    canvas_rounded(canvas, rect, style.size / 2, PANEL);
    for (int i = 0; i < count; i++)
        canvas_text(
            canvas,
            (Point){at.x + padding, rect.y + padding / 2 + ((float)i + 0.5F) * LINE * style.size},
            style, lines[i]);
    return rect;
}

void panel_help(Canvas *canvas, const Table *keys) {
    int columns = canvas->height < 560 && canvas->width > canvas->height ? 2 : 1;
    int rows = divide_up(keys->count, columns);
    float size = 15, column_width;
    Point widths;
    Rect rect;
    do {
        widths = measure(canvas, keys, --size);
        column_width = widths.x + widths.y + 2 * GAP * size;
        rect.width = (float)columns * column_width + GAP * size;
        rect.height = ((float)rows * LINE + 2 * PADDING) * size;
    } while (size > 6 && (rect.width > canvas->width || rect.height > canvas->height - 60));
    rect.x = (canvas->width - rect.width) / 2;
    rect.y = max_float((canvas->height - 50 - rect.height) / 2, 0);
    canvas_rounded(canvas, rect, 8, (Colour){16, 20, 28, 225});
    for (int i = 0; i < keys->count; i++) {
        div_t place = div(i, rows);
        Point at = {rect.x + GAP * size + (float)place.quot * column_width,
                    rect.y + (((float)place.rem + 0.5F) * LINE + PADDING) * size};
        canvas_text(canvas, at, (TextStyle){.size = size, .colour = ACCENT}, keys->rows[i].label);
        at.x += widths.x + GAP * size;
        canvas_text(canvas, at, (TextStyle){.size = size, .colour = INK}, keys->rows[i].value);
    }
}
