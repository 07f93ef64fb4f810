// Pictures of any size, drawn a part at a time and handed on a band at a time.
#include "base/memory.h"
#include "render/panes.h"

// A picture is drawn in parts of at most this size. One whose patches would take more pages of the
// quadtree than this is cut smaller still, so that memory is bounded on any map.
enum { PART_WIDTH = 2048, PART_HEIGHT = 1152, PART_PAGES = 100, LEAST_PART_SIDE = 8 };

// A band of a picture's rows, while its parts are drawn.
typedef struct {
    Renderer *renderer;
    const View *view;
    Quality quality;
    const Canvas *canvas; // may be NULL
    Reading reading;
    Region region;
    uint8_t *pixels;
} PictureBand;

static bool draw_part(const PictureBand *band, Region part, Error *error);

static bool is_divisible(Region part) {
    return max_int(part.cols, part.rows) > LEAST_PART_SIDE;
}

static bool draw_halves(const PictureBand *band, Region part, Error *error) {
    bool cuts_rows = part.rows >= part.cols;
    Halves halves = region_halve(part, cuts_rows);
    if (!draw_part(band, halves.first, error))
        return false;
    return draw_part(band, halves.second, error);
}

// Leaves it undrawn if it takes too many pages.
static bool try_part(const PictureBand *band, Region part, bool *is_drawn, Error *error) {
    Renderer *renderer = band->renderer;
    Quality quality = band->quality;
    bool may_ease = quality.most_triangles > 0;
    if (!may_ease)
        quality.most_pages = is_divisible(part) ? PART_PAGES : 0;
    Shot shot = {.view = band->view, .part = part, .quality = &quality};
    Planned planned;
    if (!panes_plan(renderer, &shot, &planned, error))
        return false;
    *is_drawn = !planned.is_overflowing;
    if (!*is_drawn)
        return true;
    if (!panes_draw(renderer, &planned, &renderer->target, band->reading, &renderer->facts, error))
        return false;
    if (band->canvas &&
        !overlay_draw(&renderer->overlay, &renderer->programs, band->canvas, part, error))
        return false;
    size_t first = index_of(part.col, part.row - band->region.row, band->region.cols);
    uint8_t *out = band->pixels + first * reading_pixel_size(band->reading);
    return target_read(&renderer->target, band->reading, out, band->region.cols, error);
}

// A smaller part needs fewer tiles and a smaller target, and its detail is the same.
static bool draw_part(const PictureBand *band, Region part, Error *error) {
    if (part.cols > PART_WIDTH)
        return draw_halves(band, part, error);
    bool is_drawn;
    if (try_part(band, part, &is_drawn, error))
        return is_drawn || draw_halves(band, part, error);
    if (error->kind != ERROR_GPU_MEMORY || !is_divisible(part))
        return false;
    panes_give_way(band->renderer, error);
    return draw_halves(band, part, error);
}

static bool draw_bands(PictureBand *band, int band_rows, RowSink sink, Error *error) {
    Size size = band->view->size;
    for (int row = 0; row < size.height; row += band_rows) {
        band->region =
            (Region){.row = row, .cols = size.width, .rows = min_int(band_rows, size.height - row)};
        if (!draw_part(band, band->region, error))
            return false;
        if (!sink.take(sink.context, band->pixels, row, band->region.rows, error))
            return false;
    }
    return true;
}

static bool draw_in_parts(PictureBand band, RowSink sink, Error *error) {
    Size size = band.view->size;
    int band_rows = divide_up(size.height, divide_up(size.height, PART_HEIGHT));
    band.quality.is_progressive = false;
    band.renderer->has_frame = false;
    band.pixels = allocate(area_of(size.width, band_rows), reading_pixel_size(band.reading), error);
    if (!band.pixels)
        return false;
    bool ok = draw_bands(&band, band_rows, sink, error);
    free(band.pixels);
    return ok;
}

bool renderer_draw_picture(Renderer *renderer, const View *view, const Quality *quality,
                           const Canvas *canvas, RowSink sink, Error *error) {
    PictureBand band = {.renderer = renderer,
                        .view = view,
                        .quality = *quality,
                        .canvas = canvas,
                        .reading = view->background == BACKGROUND_TRANSPARENT ? READ_WITH_ALPHA
                                                                              : READ_COLOUR};
    return draw_in_parts(band, sink, error);
}

bool renderer_draw_distances(Renderer *renderer, const View *view, const Quality *quality,
                             RowSink sink, Error *error) {
    PictureBand band = {
        .renderer = renderer, .view = view, .quality = *quality, .reading = READ_DISTANCE};
    return draw_in_parts(band, sink, error);
}

static bool store_rows(void *context, const void *pixels, int first_row, int rows, Error *error) {
    (void)error;
    const RowStore *store = context;
    memcpy((char *)store->pixels + (size_t)first_row * store->row_bytes, pixels,
           (size_t)rows * store->row_bytes);
    return true;
}

RowSink row_store_sink(RowStore *store) {
    return (RowSink){.take = store_rows, .context = store};
}
