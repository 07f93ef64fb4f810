// Text and shapes, turned into triangles that cut from the font's atlas. No GL.
//
// Coordinates are points from the top left corner; a point is `scale` pixels.
#pragma once

#include <stddef.h>

#include "scene/colours.h"
#include "ui/font.h"

#define INK ((Colour){245, 247, 250, 255})
#define FAINT_INK ((Colour){190, 198, 208, 255})
#define ACCENT ((Colour){255, 196, 92, 255})
#define ERROR_INK ((Colour){255, 170, 150, 255})
#define TRACK ((Colour){255, 255, 255, 70}) // what a bar has yet to fill
#define PANEL ((Colour){16, 20, 28, 180})
#define RAISED_PANEL ((Colour){44, 52, 66, 255}) // over another
#define DENSE_PANEL ((Colour){16, 20, 28, 232})

// Between the parts of a line of text.
#define DOT "  ·  "

typedef struct {
    float x, y, width, height;
} Rect;

typedef struct {
    float x, y;
} Point;

typedef struct {
    float x, y, u, v; // in pixels and texels
    Colour colour;
} CanvasVertex;

typedef struct {
    Font *font;
    float scale;
    float width, height;    // in points
    CanvasVertex *vertices; // three for each triangle
    size_t count, capacity;
} Canvas;

bool canvas_create(Canvas *canvas, Error *error);
void canvas_free(Canvas *canvas);

// Starts an empty picture.
void canvas_begin(Canvas *canvas, int width_px, int height_px, float scale);

void canvas_rect(Canvas *canvas, Rect rect, Colour colour);
void canvas_rounded(Canvas *canvas, Rect rect, float radius, Colour colour);
void canvas_disc(Canvas *canvas, Point centre, float radius, Colour colour);
void canvas_triangle(Canvas *canvas, Point a, Point b, Point c, Colour colour);

// With smooth sides.
void canvas_line(Canvas *canvas, Point from, Point to, float width, Colour colour);

typedef enum { ALIGN_LEFT, ALIGN_CENTRE, ALIGN_RIGHT } Align;

// Where something of this width starts, if it is aligned to `x`.
static inline float align_left_edge(Align align, float x, float width) {
    return x - width * (float)align / 2;
}

typedef struct {
    float size;
    Colour colour;
    Align align;
    float max_width; // longer text ends in an ellipsis; 0 for no limit
} TextStyle;

// One line, whose middle is at the point's height.
void canvas_text(Canvas *canvas, Point at, TextStyle style, const char *text);
float canvas_text_width(Canvas *canvas, float size, const char *text);

bool rect_contains(Rect rect, Point point);

static inline Point rect_centre(Rect rect) {
    return (Point){rect.x + rect.width / 2, rect.y + rect.height / 2};
}

static inline Rect rect_around(Point centre, float radius) {
    return (Rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius};
}

static inline Rect rect_inset(Rect rect, float x, float y) {
    return (Rect){rect.x + x, rect.y + y, rect.width - 2 * x, rect.height - 2 * y};
}

// These cut a strip off one side of a rectangle, and return it.
Rect rect_cut_left(Rect *rect, float width);
Rect rect_cut_right(Rect *rect, float width);
Rect rect_cut_top(Rect *rect, float height);
Rect rect_cut_bottom(Rect *rect, float height);
