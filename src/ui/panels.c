#include "ui/panels.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/maths.h"

static const float LINE = 1.5F, GAP = 1.2F, PADDING = 0.7F; // of the text size

enum { PARAGRAPH_LINES = 6 };

void table_add(Table *table, const char *label, const char *format, ...) {
    if (table->count == TABLE_ROWS)
        return;
    snprintf(table->rows[table->count].label, CELL_SIZE, "%s", label);
    va_list args;
    va_start(args, format);
    vsnprintf(table->rows[table->count++].value, CELL_SIZE, format, args);
    va_end(args);
}

float panel_scale(Size window, float system_scale) {
    float width = (float)window.width, height = (float)window.height;
    float roomy = min_float(width / 1440, height / 810);
    // The least that the overlay fits into, lying or upright.
    float cramped =
        max_float(min_float(width / 480, height / 270), min_float(width / 360, height / 480));
    float scale =
        max_float(floorf(4 * roomy) / 4, min_float(system_scale, floorf(4 * cramped) / 4));
    return clamp_float(scale, 1, 4);
}

// The width that canvas_text will give it.
static float drawn_width(Canvas *canvas, TextStyle style, const char *text) {
    float width = canvas_text_width(canvas, style.size, text);
    return style.max_width > 0 ? min_float(width, style.max_width) : width;
}

// From the top of a panel to the middle of a line of text.
static float line_middle(int line, float padding, float size) {
    return (((float)line + 0.5F) * LINE + padding) * size;
}

Rect panel_label(Canvas *canvas, Point at, TextStyle style, const char *text) {
    float padding = PADDING * style.size;
    float width = drawn_width(canvas, style, text) + 2 * padding;
    Rect rect = {.x = align_left_edge(style.align, at.x, width),
                 .y = at.y,
                 .width = width,
                 .height = 2 * style.size};
    canvas_rounded(canvas, rect, style.size / 2, PANEL);
    style.align = ALIGN_LEFT;
    canvas_text(canvas, (Point){rect.x + padding, rect.y + style.size}, style, text);
    return rect;
}

typedef struct {
    float label, value;
} Widths;

static Widths widest(Canvas *canvas, const Table *table, float size) {
    Widths most = {0};
    for (int i = 0; i < table->count; i++) {
        most.label = max_float(most.label, canvas_text_width(canvas, size, table->rows[i].label));
        most.value = max_float(most.value, canvas_text_width(canvas, size, table->rows[i].value));
    }
    return most;
}

// In steps, so that the panel does not twitch as its figures change.
float panel_table_width(Canvas *canvas, float size, const Table *table) {
    Widths widths = widest(canvas, table, size);
    return ceilf((widths.label + widths.value) / size / 2 + GAP / 2 + PADDING) * 2 * size;
}

float panel_table_height(float size, const Table *table) {
    return ((float)table->count * LINE + PADDING) * size;
}

void panel_table(Canvas *canvas, Point at, float size, const Table *table) {
    if (table->count == 0)
        return;
    float width = panel_table_width(canvas, size, table);
    float height = panel_table_height(size, table);
    canvas_rounded(canvas, (Rect){at.x, at.y, width, height}, size / 2, PANEL);
    TextStyle label = {.size = size, .colour = FAINT_INK};
    TextStyle value = {.size = size, .colour = INK, .align = ALIGN_RIGHT};
    for (int i = 0; i < table->count; i++) {
        float y = at.y + line_middle(i, PADDING / 2, size);
        canvas_text(canvas, (Point){at.x + PADDING * size, y}, label, table->rows[i].label);
        canvas_text(canvas, (Point){at.x + width - PADDING * size, y}, value, table->rows[i].value);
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
    return text[taken] == ' ' ? text + taken + 1 : text + taken;
}

typedef struct {
    char lines[PARAGRAPH_LINES][MESSAGE_SIZE];
    int count;
    Rect rect; // at the origin, until it is placed
} Paragraph;

static Paragraph break_into_lines(Canvas *canvas, TextStyle style, const char *text) {
    Paragraph paragraph = {0};
    float width = 0, padding = PADDING * style.size;
    for (; *text && paragraph.count < PARAGRAPH_LINES; paragraph.count++) {
        text = take_line(canvas, style, text, paragraph.lines[paragraph.count]);
        width = max_float(width, drawn_width(canvas, style, paragraph.lines[paragraph.count]));
    }
    paragraph.rect.width = width + 2 * padding;
    paragraph.rect.height = (float)paragraph.count * LINE * style.size + padding;
    return paragraph;
}

static void draw_paragraph(Canvas *canvas, const Paragraph *paragraph, TextStyle style,
                           Colour ground) {
    Rect rect = paragraph->rect;
    canvas_rounded(canvas, rect, style.size / 2, ground);
    for (int i = 0; i < paragraph->count; i++) {
        Point start = {rect.x + PADDING * style.size,
                       rect.y + line_middle(i, PADDING / 2, style.size)};
        canvas_text(canvas, start, style, paragraph->lines[i]);
    }
}

Rect panel_paragraph(Canvas *canvas, Point at, TextStyle style, const char *text) {
    Paragraph paragraph = break_into_lines(canvas, style, text);
    paragraph.rect.x = at.x;
    paragraph.rect.y = at.y - paragraph.rect.height;
    draw_paragraph(canvas, &paragraph, style, DENSE_PANEL);
    return paragraph.rect;
}

void panel_tip(Canvas *canvas, Point at, TextStyle style, const char *text) {
    Paragraph paragraph = break_into_lines(canvas, style, text);
    paragraph.rect.x = max_float(min_float(at.x, canvas->width - paragraph.rect.width - 2), 0);
    paragraph.rect.y = max_float(min_float(at.y, canvas->height - paragraph.rect.height - 2), 0);
    draw_paragraph(canvas, &paragraph, style, RAISED_PANEL);
}
