#include "ui/figures/page.h"

#include "base/memory.h"

// Pixels to a point: when no size is asked for, and the fewest at which text can be read.
static const double USUAL_SCALE = 2, LEAST_SCALE = 0.8;

// In points. A page has about the usual area, so that its text is 7 or 8 pt when it is printed
// across two columns; but a long one keeps the least sides.
static const double USUAL_AREA = 800 * 560, LEAST_WIDTH = 480, LEAST_HEIGHT = 400;

static const double RULE_WIDTH = 0.8;

bool page_open(Page *page, Error *error) {
    *page = (Page){.font = font_create(error), .scale = 1};
    return page->font != NULL;
}

void page_close(Page *page) {
    font_free(page->font);
    picture_free(&page->picture);
    free(page->mask);
    free(page->traced);
    *page = (Page){0};
}

static double scale_for(Size size) {
    double by_area = sqrt((double)size.width * size.height / USUAL_AREA);
    double by_sides = fmin(size.width / LEAST_WIDTH, size.height / LEAST_HEIGHT);
    return fmax(fmin(by_area, by_sides), LEAST_SCALE);
}

void page_set_size(Page *page, Size asked, double width, double height) {
    if (asked.width > 0) {
        page->size = asked;
        page->scale = scale_for(asked);
    } else {
        page->size = (Size){.width = (int)ceil(width * USUAL_SCALE),
                            .height = (int)ceil(height * USUAL_SCALE)};
        page->scale = USUAL_SCALE;
    }
    page->width = page->size.width / page->scale;
    page->height = page->size.height / page->scale;
}

bool page_begin(Page *page, Error *error) {
    size_t pixels = area_of(page->size.width, page->size.height);
    page->mask = allocate(pixels, 1, error);
    page->traced = allocate((size_t)page->size.height, sizeof *page->traced, error);
    if (!page->mask || !page->traced)
        return false;
    page->picture =
        (Picture){.cols = page->size.width, .rows = page->size.height, .channels = 3, .white = 255};
    if (!picture_allocate(&page->picture, error))
        return false;
    memset(page->picture.samples, 255, 3 * pixels);
    page_unclip(page);
    return true;
}

Picture page_take_picture(Page *page) {
    Picture picture = page->picture;
    page->picture = (Picture){0};
    page_unclip(page);
    return picture;
}

bool page_is_cramped(const Page *page) {
    return page->width < 440 || page->height < 340;
}

Area page_body(const Page *page) {
    double margin = page_is_cramped(page) ? 5 : 14;
    return (Area){.left = margin,
                  .top = margin,
                  .right = page->width - margin,
                  .bottom = page->height - margin};
}

static int pixel_of(const Page *page, double points) {
    return (int)lround(clamp(points * page->scale, -1e6, 1e6));
}

Region page_pixels(const Page *page, Area area) {
    Region pixels = {.col = pixel_of(page, area.left), .row = pixel_of(page, area.top)};
    pixels.cols = max_int(pixel_of(page, area.right) - pixels.col, 1);
    pixels.rows = max_int(pixel_of(page, area.bottom) - pixels.row, 1);
    return pixels;
}

void page_clip(Page *page, Area area) {
    page_unclip(page);
    page->clip = region_overlap(page->clip, page_pixels(page, area));
}

void page_unclip(Page *page) {
    page->clip = (Region){.cols = page->picture.cols, .rows = page->picture.rows};
}

static void blend(Page *page, int col, int row, Colour colour, int coverage) {
    uint8_t *pixel = (uint8_t *)page->picture.samples + 3 * index_of(col, row, page->picture.cols);
    const int rgb[3] = {colour.r, colour.g, colour.b};
    const int whole = 255 * 255;
    int opacity = colour.a * coverage;
    for (int i = 0; i < 3; i++)
        pixel[i] = (uint8_t)((pixel[i] * (whole - opacity) + rgb[i] * opacity + whole / 2) / whole);
}

void page_fill_pixels(Page *page, Region pixels, Colour colour) {
    Region shown = region_overlap(pixels, page->clip);
    for (int row = shown.row; row < shown.row + shown.rows; row++)
        for (int col = shown.col; col < shown.col + shown.cols; col++)
            blend(page, col, row, colour, 255);
}

void page_fill(Page *page, Area area, Colour colour) {
    page_fill_pixels(page, page_pixels(page, area), colour);
}

static int rule_pixels(const Page *page) {
    return max_int(pixel_of(page, RULE_WIDTH), 1);
}

void page_rule_across(Page *page, double left, double right, double y, Colour colour) {
    Region rule = page_pixels(page, (Area){.left = left, .right = right});
    rule.rows = rule_pixels(page);
    rule.row = pixel_of(page, y - rule.rows / page->scale / 2);
    page_fill_pixels(page, rule, colour);
}

void page_rule_down(Page *page, double x, double top, double bottom, Colour colour) {
    Region rule = page_pixels(page, (Area){.top = top, .bottom = bottom});
    rule.cols = rule_pixels(page);
    rule.col = pixel_of(page, x - rule.cols / page->scale / 2);
    page_fill_pixels(page, rule, colour);
}

void page_frame(Page *page, Area area, Colour colour) {
    Region inner = page_pixels(page, area);
    int width = rule_pixels(page);
    Region across = {inner.col - width, inner.row - width, inner.cols + 2 * width, width};
    Region down = {inner.col - width, inner.row, width, inner.rows};
    page_fill_pixels(page, across, colour);
    page_fill_pixels(page, down, colour);
    across.row = inner.row + inner.rows;
    down.col = inner.col + inner.cols;
    page_fill_pixels(page, across, colour);
    page_fill_pixels(page, down, colour);
}

void page_trace(Page *page, int col, int row, double coverage) {
    Region clip = page->clip;
    if (coverage <= 0 || col < clip.col || col >= clip.col + clip.cols)
        return;
    if (row < clip.row || row >= clip.row + clip.rows)
        return;
    uint8_t *mask = &page->mask[index_of(col, row, page->picture.cols)];
    *mask = (uint8_t)max_int(*mask, (int)(255 * min_double(coverage, 1) + 0.5));
    Traced *traced = &page->traced[row];
    traced->start = traced->end > 0 ? min_int(traced->start, col) : col;
    traced->end = max_int(traced->end, col + 1);
}

void page_ink(Page *page, Colour colour) {
    for (int row = 0; row < page->picture.rows; row++) {
        uint8_t *mask = &page->mask[index_of(0, row, page->picture.cols)];
        for (int col = page->traced[row].start; col < page->traced[row].end; col++) {
            if (mask[col] == 0)
                continue;
            blend(page, col, row, colour, mask[col]);
            mask[col] = 0;
        }
        page->traced[row] = (Traced){0};
    }
}
