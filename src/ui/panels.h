// Boxes of text.
#pragma once

#include "ui/canvas.h"

enum { PANEL_MARGIN = 8, TABLE_ROWS = 32, CELL_SIZE = 128 };

// Rows of a label and a value. Zero is empty; rows past the limit are dropped.
typedef struct {
    int count;
    struct {
        char label[CELL_SIZE], value[CELL_SIZE];
    } rows[TABLE_ROWS];
} Table;

void table_add(Table *table, const char *label, const char *format, ...) PRINTF_LIKE(3);

// Pixels to a point in a window: as the system asks, or more in a large one, or less in one too
// small for that. It goes in quarters, so that text does not change size with every drag of the
// frame.
float panel_scale(Size window, float system_scale);

static inline bool panel_is_short(const Canvas *canvas) {
    return canvas->height < 400;
}

// For running text: smaller in a small window.
static inline float panel_text_size(const Canvas *canvas) {
    return panel_is_short(canvas) ? 10 : 12;
}

// One line on a dark ground, whose top edge passes through the point. Returns where it lies.
Rect panel_label(Canvas *canvas, Point at, TextStyle style, const char *text);

// Labels on the left and values on the right, with the top left corner at a point.
void panel_table(Canvas *canvas, Point at, float size, const Table *table);
float panel_table_width(Canvas *canvas, float size, const Table *table);
float panel_table_height(float size, const Table *table);

// Text that is broken into lines of at most the style's max_width, with the bottom left corner at
// a point. Returns where it lies.
Rect panel_paragraph(Canvas *canvas, Point at, TextStyle style, const char *text);

// The same on a solid ground, with the top left corner at a point, or as near as keeps it in sight.
void panel_tip(Canvas *canvas, Point at, TextStyle style, const char *text);
