// Boxes of text.
#pragma once

#include "ui/canvas.h"

enum { PANEL_MARGIN = 8, TABLE_ROWS = 32, CELL_SIZE = 96 };

// Rows of a label and a value. Zero is empty; rows past the limit are dropped.
typedef struct {
    int count;
    struct {
        char label[CELL_SIZE], value[CELL_SIZE];
    } rows[TABLE_ROWS];
} Table;

void table_add(Table *table, const char *label, const char *format, ...) PRINTF_LIKE(3);

// For running text: smaller in a small window.
static inline float panel_text_size(const Canvas *canvas) {
    return canvas->height < 400 ? 10 : 12;
}

// One line on a dark ground, whose top edge passes through the point. Returns where it lies.
Rect panel_label(Canvas *canvas, Point at, TextStyle style, const char *text);

// Labels on the left and values on the right, with the top left corner at a point.
void panel_table(Canvas *canvas, Point at, float size, const Table *table);

// Text that is broken into lines of at most the style's max_width, with the bottom left corner at
// a point. Returns where it lies.
Rect panel_paragraph(Canvas *canvas, Point at, TextStyle style, const char *text);

// The keys and what they do, in the middle of the picture, in as many columns as it takes.
void panel_help(Canvas *canvas, const Table *keys);
