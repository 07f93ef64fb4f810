#include "ui/canvas.h"

#include "base/maths.h"
#include "base/memory.h"
#include "base/text.h"

enum { ELLIPSIS = 0x2026 };

// Plain shapes take every pixel from one texel of full coverage.
static const Rect SOLID = {.x = ATLAS_SOLID, .y = ATLAS_SOLID};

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

// `right` and `down` are 0 or 1.
static CanvasVertex corner_of(Rect pixels, Rect texels, float right, float down, Colour colour) {
    return (CanvasVertex){.x = pixels.x + right * pixels.width,
                          .y = pixels.y + down * pixels.height,
                          .u = texels.x + right * texels.width,
                          .v = texels.y + down * texels.height,
                          .colour = colour};
}

static void add_quad(Canvas *canvas, Rect pixels, Rect texels, Colour colour) {
    CanvasVertex top_left = corner_of(pixels, texels, 0, 0, colour);
    CanvasVertex top_right = corner_of(pixels, texels, 1, 0, colour);
    CanvasVertex bottom_left = corner_of(pixels, texels, 0, 1, colour);
    CanvasVertex bottom_right = corner_of(pixels, texels, 1, 1, colour);
    add_triangle(canvas, top_left, bottom_left, top_right);
    add_triangle(canvas, top_right, bottom_left, bottom_right);
}

static Rect to_whole_pixels(const Canvas *canvas, Rect rect) {
    float left = roundf(rect.x * canvas->scale);
    float top = roundf(rect.y * canvas->scale);
    float right = roundf((rect.x + rect.width) * canvas->scale);
    float bottom = roundf((rect.y + rect.height) * canvas->scale);
    return (Rect){.x = left, .y = top, .width = right - left, .height = bottom - top};
}

void canvas_rect(Canvas *canvas, Rect rect, Colour colour) {
    add_quad(canvas, to_whole_pixels(canvas, rect), SOLID, colour);
}

// The quarters of a disc at the corners, and three plain bands between them.
void canvas_rounded(Canvas *canvas, Rect rect, float radius, Colour colour) {
    Rect box = to_whole_pixels(canvas, rect);
    float largest = min_float(box.width, box.height) / 2;
    float r = floorf(min_float(radius * canvas->scale + 0.5F, largest));
    Glyph disc = font_glyph(canvas->font, GLYPH_DISC, max_int(2 * (int)r, 2));
    for (int corner = 0; corner < 4; corner++) {
        float right = (float)(corner & 1);
        float down = (float)(corner >> 1);
        Rect pixels = {box.x + right * (box.width - r), box.y + down * (box.height - r), r, r};
        Rect texels = {(float)disc.x + right * r, (float)disc.y + down * r, r, r};
        add_quad(canvas, pixels, texels, colour);
    }
    Rect middle = {box.x + r, box.y, box.width - 2 * r, box.height};
    Rect left = {box.x, box.y + r, r, box.height - 2 * r};
    Rect right = {box.x + box.width - r, left.y, r, left.height};
    add_quad(canvas, middle, SOLID, colour);
    add_quad(canvas, left, SOLID, colour);
    add_quad(canvas, right, SOLID, colour);
}

void canvas_disc(Canvas *canvas, Point centre, float radius, Colour colour) {
    canvas_rounded(canvas, rect_around(centre, radius), radius, colour);
}

static CanvasVertex solid_vertex(const Canvas *canvas, Point point, Colour colour) {
    Rect pixel = {.x = point.x * canvas->scale, .y = point.y * canvas->scale};
    return corner_of(pixel, SOLID, 0, 0, colour);
}

void canvas_triangle(Canvas *canvas, Point a, Point b, Point c, Colour colour) {
    add_triangle(canvas, solid_vertex(canvas, a, colour), solid_vertex(canvas, b, colour),
                 solid_vertex(canvas, c, colour));
}

// Three bands side by side, of which the outer two fade to nothing over a pixel.
void canvas_line(Canvas *canvas, Point from, Point to, float width, Colour colour) {
    float length = hypotf(to.x - from.x, to.y - from.y);
    if (!(length > 0))
        return;
    Point across = {(from.y - to.y) / length, (to.x - from.x) / length};
    float fade = 1 / canvas->scale, core = max_float(width - fade, 0) / 2;
    const float offsets[4] = {-core - fade, -core, core, core + fade};
    CanvasVertex starts[4], ends[4];
    for (int i = 0; i < 4; i++) {
        Colour shade = colour;
        shade.a = i == 0 || i == 3 ? 0 : colour.a;
        Point shift = {across.x * offsets[i], across.y * offsets[i]};
        starts[i] = solid_vertex(canvas, (Point){from.x + shift.x, from.y + shift.y}, shade);
        ends[i] = solid_vertex(canvas, (Point){to.x + shift.x, to.y + shift.y}, shade);
    }
    for (int i = 0; i < 3; i++) {
        add_triangle(canvas, starts[i], starts[i + 1], ends[i]);
        add_triangle(canvas, ends[i], starts[i + 1], ends[i + 1]);
    }
}

static Glyph glyph_of(Canvas *canvas, uint32_t character, float size) {
    int size_px = max_int((int)lroundf(size * canvas->scale), 1);
    return font_glyph(canvas->font, character < ' ' ? '?' : character, size_px);
}

float canvas_text_width(Canvas *canvas, float size, const char *text) {
    float width = 0;
    while (*text)
        width += roundf(glyph_of(canvas, text_next_character(&text), size).advance);
    return width / canvas->scale;
}

static void add_glyph(Canvas *canvas, Glyph glyph, Point pen, Colour colour) {
    Rect texels = {(float)glyph.x, (float)glyph.y, (float)glyph.width, (float)glyph.height};
    Rect pixels = {pen.x + (float)glyph.left, pen.y + (float)glyph.top, texels.width,
                   texels.height};
    add_quad(canvas, pixels, texels, colour);
}

void canvas_text(Canvas *canvas, Point at, TextStyle style, const char *text) {
    const float baseline_drop = 0.36F; // of the size: half the height of a capital
    float width = canvas_text_width(canvas, style.size, text);
    bool is_cut = style.max_width > 0 && width > style.max_width + 0.5F;
    if (is_cut)
        width = style.max_width;
    Point pen = {roundf(align_left_edge(style.align, at.x, width) * canvas->scale),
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

Rect rect_cut_left(Rect *rect, float width) {
    Rect strip = {rect->x, rect->y, width, rect->height};
    rect->x += width;
    rect->width -= width;
    return strip;
}

Rect rect_cut_right(Rect *rect, float width) {
    rect->width -= width;
    return (Rect){rect->x + rect->width, rect->y, width, rect->height};
}

Rect rect_cut_top(Rect *rect, float height) {
    Rect strip = {rect->x, rect->y, rect->width, height};
    rect->y += height;
    rect->height -= height;
    return strip;
}

Rect rect_cut_bottom(Rect *rect, float height) {
    rect->height -= height;
    return (Rect){rect->x, rect->y + rect->height, rect->width, height};
}
