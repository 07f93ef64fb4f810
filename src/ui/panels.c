#include "ui/panels.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/maths.h"

static const float LINE = 1.5F, GAP = 1.2F, PADDING = 0.7F; // of the text size

enum { PARAGRAPH_LINES = 4 };

static const Colour HELP_PANEL = {16, 20, 28, 225};

void table_add(Table *table, const char *label, const char *format, ...) {
    if (table->count == TABLE_ROWS)
        return;
    snprintf(table->rows[table->count].label, CELL_SIZE, "%s", label);
    va_list args;
    va_start(args, format);
    vsnprintf(table->rows[table->count++].value, CELL_SIZE, format, args);
    va_end(args);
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

void panel_table(Canvas *canvas, Point at, float size, const Table *table) {
    if (table->count == 0)
        return;
    Widths widths = widest(canvas, table, size);
    // In steps, so that the panel does not twitch as its figures change.
    float width = ceilf((widths.label + widths.value) / size / 2 + GAP / 2 + PADDING) * 2 * size;
    float height = ((float)table->count * LINE + PADDING) * size;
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

Rect panel_paragraph(Canvas *canvas, Point at, TextStyle style, const char *text) {
    char lines[PARAGRAPH_LINES][MESSAGE_SIZE];
    int count = 0;
    float width = 0;
    for (; *text && count < PARAGRAPH_LINES; count++) {
        text = take_line(canvas, style, text, lines[count]);
        width = max_float(width, drawn_width(canvas, style, lines[count]));
    }
    float padding = PADDING * style.size;
    float height = (float)count * LINE * style.size + padding;
    Rect rect = {.x = at.x, .y = at.y - height, .width = width + 2 * padding, .height = height};
    canvas_rounded(canvas, rect, style.size / 2, PANEL);
    for (int i = 0; i < count; i++) {
        Point start = {at.x + padding, rect.y + line_middle(i, PADDING / 2, style.size)};
        canvas_text(canvas, start, style, lines[i]);
    }
    return rect;
}

typedef struct {
    float size; // of the text
    int rows;
    float label_width, column_width;
    Rect panel;
} HelpLayout;

static HelpLayout lay_out_help(Canvas *canvas, const Table *keys, float size) {
    int columns = canvas->height < 560 && canvas->width > canvas->height ? 2 : 1;
    Widths widths = widest(canvas, keys, size);
    HelpLayout layout = {.size = size,
                         .rows = divide_up(keys->count, columns),
                         .label_width = widths.label,
                         .column_width = widths.label + widths.value + 2 * GAP * size};
    Rect *panel = &layout.panel;
    panel->width = (float)columns * layout.column_width + GAP * size;
    panel->height = ((float)layout.rows * LINE + 2 * PADDING) * size;
    panel->x = (canvas->width - panel->width) / 2;
    panel->y = max_float((canvas->height - 50 - panel->height) / 2, 0);
    return layout;
}

// In the largest text that fits, clear of the timeline.
static HelpLayout fit_help(Canvas *canvas, const Table *keys) {
    for (int size = 14; size > 6; size--) {
        HelpLayout layout = lay_out_help(canvas, keys, (float)size);
        if (layout.panel.width <= canvas->width && layout.panel.height <= canvas->height - 60)
            return layout;
    }
    return lay_out_help(canvas, keys, 6);
}

void panel_help(Canvas *canvas, const Table *keys) {
    HelpLayout layout = fit_help(canvas, keys);
    float size = layout.size;
    canvas_rounded(canvas, layout.panel, 8, HELP_PANEL);
    for (int i = 0; i < keys->count; i++) {
        int column = i / layout.rows;
        Point at = {layout.panel.x + GAP * size + (float)column * layout.column_width,
                    layout.panel.y + line_middle(i % layout.rows, PADDING, size)};
        canvas_text(canvas, at, (TextStyle){.size = size, .colour = ACCENT}, keys->rows[i].label);
        at.x += layout.label_width + GAP * size;
        canvas_text(canvas, at, (TextStyle){.size = size, .colour = INK}, keys->rows[i].value);
    }
}
