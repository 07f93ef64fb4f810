#include "ui/paint.h"

// Twice the area of the triangle a, b, (x, y).
static double edge(const CanvasVertex *a, const CanvasVertex *b, double x, double y) {
    return (b->x - a->x) * (y - a->y) - (b->y - a->y) * (x - a->x);
}

static void blend(uint8_t *pixel, Colour colour, int coverage) {
    const uint8_t rgb[3] = {colour.r, colour.g, colour.b};
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)(lerp(pixel[i], rgb[i], colour.a * coverage / (255.0 * 255)) + 0.5);
}

static void paint_triangle(const CanvasVertex *v, const uint8_t *atlas, Picture *picture) {
    double area = edge(&v[0], &v[1], v[2].x, v[2].y);
    int left = (int)fmaxf(fminf(fminf(v[0].x, v[1].x), v[2].x), 0),
        right = min_int((int)fmaxf(fmaxf(v[0].x, v[1].x), v[2].x), picture->cols - 1);
    int top = (int)fmaxf(fminf(fminf(v[0].y, v[1].y), v[2].y), 0),
        bottom = min_int((int)fmaxf(fmaxf(v[0].y, v[1].y), v[2].y), picture->rows - 1);
    for (int y = top; area != 0 && y <= bottom; y++)
        for (int x = left; x <= right; x++) {
            // A hair off the centre, so that no pixel lies on the edge that two triangles share.
            double px = x + 0.50013, py = y + 0.50029;
            double a = edge(&v[1], &v[2], px, py) / area, b = edge(&v[2], &v[0], px, py) / area,
                   c = 1 - a - b;
            if (a < 0 || b < 0 || c < 0)
                continue;
            size_t texel = index_of((int)(a * v[0].u + b * v[1].u + c * v[2].u),
                                    (int)(a * v[0].v + b * v[1].v + c * v[2].v), ATLAS_SIDE);
            blend((uint8_t *)picture->samples + 3 * index_of(x, y, picture->cols), v[0].colour,
                  atlas[texel]);
        }
}

void canvas_paint(const Canvas *canvas, Picture *picture) {
    unsigned version;
    const uint8_t *atlas = font_atlas(canvas->font, &version);
    for (size_t i = 0; i < canvas->count; i += 3)
        paint_triangle(canvas->vertices + i, atlas, picture);
}
