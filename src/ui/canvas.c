#include "ui/canvas.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"

enum { ELLIPSIS = 0x2026 };

static const Rect SOLID = {ATLAS_SOLID, ATLAS_SOLID, 0, 0};

bool canvas_create(Canvas *canvas, Error *error) {
    *canvas = (Canvas){.font = font_create(error), .scale = 1};
    return canvas->font != NULL;
}

void canvas_free(Canvas *canvas) {
    font_free(canvas->font);
    free(canvas->vertices);
    *canvas = (Canvas){0};
}

void canvas_begin(Canvas *canvas, int width_px, int height_px, float scale) {
    font_make_room(canvas->font);
    canvas->scale = scale;
    canvas->width = (float)width_px / scale;
    canvas->height = (float)height_px / scale;
    canvas->count = 0;
}

static void add_triangle(Canvas *canvas, CanvasVertex a, CanvasVertex b, CanvasVertex c) {
    Error ignored; // a label that is missing for want of memory is not worth ending the program
    if (!reserve(&canvas->vertices, &canvas->capacity, canvas->count + 3, sizeof a, &ignored))
        return;
    canvas->vertices[canvas->count++] = a;
    canvas->vertices[canvas->count++] = b;
    canvas->vertices[canvas->count++] = c;
}

static void add_quad(Canvas *canvas, Rect pixels, Rect texels, Colour colour) {
    CanvasVertex corners[4];
    for (int i = 0; i < 4; i++) {
        float right = (float)(i & 1), down = (float)(i >> 1);
        corners[i] = (CanvasVertex){
            pixels.x + right * pixels.width, pixels.y + down * pixels.height,
            texels.x + right * texels.width, texels.y + down * texels.height, colour};
    }
    add_triangle(canvas, corners[0], corners[2], corners[1]);
    add_triangle(canvas, corners[1], corners[2], corners[3]);
}

static Rect to_whole_pixels(const Canvas *canvas, Rect rect) {
    float x = roundf(rect.x * canvas->scale), y = roundf(rect.y * canvas->scale);
    return (Rect){x, y, roundf((rect.x + rect.width) * canvas->scale) - x,
                  roundf((rect.y + rect.height) * canvas->scale) - y};
}

void canvas_rect(Canvas *canvas, Rect rect, Colour colour) {
    add_quad(canvas, to_whole_pixels(canvas, rect), SOLID, colour);
}

// The quarters of a disc at the corners, and three plain bands between them.
void canvas_rounded(Canvas *canvas, Rect rect, float radius, Colour colour) {
    Rect p = to_whole_pixels(canvas, rect);
    float r = floorf(min_float(radius * canvas->scale + 0.5F, min_float(p.width, p.height) / 2));
    Glyph disc = font_glyph(canvas->font, GLYPH_DISC, max_int(2 * (int)r, 2));
    for (int i = 0; i < 4; i++) {
        float right = (float)(i & 1), down = (float)(i >> 1);
        add_quad(canvas, (Rect){p.x + right * (p.width - r), p.y + down * (p.height - r), r, r},
                 (Rect){(float)disc.x + right * r, (float)disc.y + down * r, r, r}, colour);
    }
    add_quad(canvas, (Rect){p.x + r, p.y, p.width - 2 * r, p.height}, SOLID, colour);
    add_quad(canvas, (Rect){p.x, p.y + r, r, p.height - 2 * r}, SOLID, colour);
    add_quad(canvas, (Rect){p.x + p.width - r, p.y + r, r, p.height - 2 * r}, SOLID, colour);
}

void canvas_disc(Canvas *canvas, Point centre, float radius, Colour colour) {
    canvas_rounded(canvas, (Rect){centre.x - radius, centre.y - radius, 2 * radius, 2 * radius},
                   radius, colour);
}

static CanvasVertex solid_vertex(const Canvas *canvas, Point point, Colour colour) {
    return (CanvasVertex){point.x * canvas->scale, point.y * canvas->scale, SOLID.x, SOLID.y,
                          colour};
}

void canvas_triangle(Canvas *canvas, Point a, Point b, Point c, Colour colour) {
    add_triangle(canvas, solid_vertex(canvas, a, colour), solid_vertex(canvas, b, colour),
                 solid_vertex(canvas, c, colour));
}

static Glyph glyph_of(Canvas *canvas, uint32_t character, float size) {
    return font_glyph(canvas->font, character < ' ' ? '?' : character,
                      max_int((int)lroundf(size * canvas->scale), 1));
}

float canvas_text_width(Canvas *canvas, float size, const char *text) {
    float width = 0;
    while (*text)
        width += roundf(glyph_of(canvas, text_next_character(&text), size).advance);
    return width / canvas->scale;
}

static void add_glyph(Canvas *canvas, Glyph glyph, Point pen, Colour colour) {
    float width = (float)glyph.width, height = (float)glyph.height;
    add_quad(canvas, (Rect){pen.x + (float)glyph.left, pen.y + (float)glyph.top, width, height},
             (Rect){(float)glyph.x, (float)glyph.y, width, height}, colour);
}

void canvas_text(Canvas *canvas, Point at, TextStyle style, const char *text) {
    const float baseline_drop = 0.36F; // of the size: half the height of a capital
    float width = canvas_text_width(canvas, style.size, text);
    bool is_cut = style.max_width > 0 && width > style.max_width + 0.5F;
    width = is_cut ? style.max_width : width;
    Point pen = {roundf((at.x - width * (float)style.align / 2) * canvas->scale),
                 roundf((at.y + style.size * baseline_drop) * canvas->scale)};
    Glyph ellipsis = glyph_of(canvas, ELLIPSIS, style.size);
    float end = pen.x + width * canvas->scale - ellipsis.advance;
    while (*text) {
        Glyph glyph = glyph_of(canvas, text_next_character(&text), style.size);
        if (is_cut && pen.x + glyph.advance > end) {
            add_glyph(canvas, ellipsis, pen, style.colour);
            return;
        }
        add_glyph(canvas, glyph, pen, style.colour);
        pen.x += roundf(glyph.advance);
    }
}

bool rect_contains(Rect rect, Point point) {
    return point.x >= rect.x && point.x <= rect.x + rect.width && point.y >= rect.y &&
           point.y <= rect.y + rect.height;
}
