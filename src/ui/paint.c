// Rasterises with edge functions, after Pineda 1988.
#include "ui/paint.h"

// Twice the area of the triangle a, b, (x, y).
static double edge(const CanvasVertex *a, const CanvasVertex *b, double x, double y) {
    return (b->x - a->x) * (y - a->y) - (b->y - a->y) * (x - a->x);
}

static void blend(uint8_t *pixel, Colour colour, int coverage) {
    const uint8_t rgb[3] = {colour.r, colour.g, colour.b};
    double opacity = colour.a * coverage / (255.0 * 255);
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)(lerp(pixel[i], rgb[i], opacity) + 0.5);
}

// The pixels of the picture that a triangle may touch.
static Region bounds_of(const CanvasVertex corners[3], const Picture *picture) {
    int left = (int)fmaxf(fminf(fminf(corners[0].x, corners[1].x), corners[2].x), 0);
    int top = (int)fmaxf(fminf(fminf(corners[0].y, corners[1].y), corners[2].y), 0);
    int right = (int)fmaxf(fmaxf(corners[0].x, corners[1].x), corners[2].x);
    int bottom = (int)fmaxf(fmaxf(corners[0].y, corners[1].y), corners[2].y);
    return (Region){.col = left,
                    .row = top,
                    .cols = min_int(right + 1, picture->cols) - left,
                    .rows = min_int(bottom + 1, picture->rows) - top};
}

static void paint_triangle(const CanvasVertex corners[3], const uint8_t *atlas, Picture *picture) {
    const CanvasVertex *a = &corners[0];
    const CanvasVertex *b = &corners[1];
    const CanvasVertex *c = &corners[2];
    double area = edge(a, b, c->x, c->y);
    if (area == 0)
        return;
    Region bounds = bounds_of(corners, picture);
    for (int row = bounds.row; row < bounds.row + bounds.rows; row++) {
        for (int col = bounds.col; col < bounds.col + bounds.cols; col++) {
            // A hair off the centre, so that no pixel lies on the edge that two triangles share.
            double x = col + 0.50013, y = row + 0.50029;
            double weight_a = edge(b, c, x, y) / area;
            double weight_b = edge(c, a, x, y) / area;
            double weight_c = 1 - weight_a - weight_b;
            if (weight_a < 0 || weight_b < 0 || weight_c < 0)
                continue;
            int u = (int)(weight_a * a->u + weight_b * b->u + weight_c * c->u);
            int v = (int)(weight_a * a->v + weight_b * b->v + weight_c * c->v);
            uint8_t *pixel = (uint8_t *)picture->samples + 3 * index_of(col, row, picture->cols);
            blend(pixel, a->colour, atlas[index_of(u, v, ATLAS_SIDE)]);
        }
    }
}

void canvas_paint(const Canvas *canvas, Picture *picture) {
    unsigned version;
    const uint8_t *atlas = font_atlas(canvas->font, &version);
    for (size_t i = 0; i < canvas->count; i += 3)
        paint_triangle(canvas->vertices + i, atlas, picture);
}
