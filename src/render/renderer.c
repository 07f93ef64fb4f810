// A frame is first planned (plan.c), then given its textures (look/), and then drawn (passes/).
#include "render/renderer.h"

#include "base/memory.h"
#include "render/look/look.h"
#include "render/overlay.h"
#include "render/passes/passes.h"
#include "render/target.h"

// A picture is drawn in parts of at most this size. One whose patches would take more pages of the
// quadtree than this is cut smaller still, so that memory is bounded on any map.
enum { PART_WIDTH = 2048, PART_HEIGHT = 1152, PART_PAGES = 100, LEAST_PART_SIDE = 8 };

enum { MOST_CHANGE_FRAMES = 60 };

struct Renderer {
    Plan *plan;
    Plan *incoming; // for the scenery that it is about to turn to, or NULL
    Look look;
    Programs programs;
    Target target;
    Passes passes;
    OverlayPass overlay;
    bool is_light_settling;
};

Renderer *renderer_create(const Scenery *scenery, Error *error) {
    Renderer *renderer = allocate(1, sizeof *renderer, error);
    if (!renderer)
        return NULL;
    renderer->plan = plan_create(scenery, error);
    if (!renderer->plan) {
        free(renderer);
        return NULL;
    }
    // Rows are packed tightly everywhere, whatever their width.
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glDisable(GL_DITHER);
    return renderer;
}

void renderer_free(Renderer *renderer) {
    if (!renderer)
        return;
    plan_free(renderer->plan);
    plan_free(renderer->incoming);
    look_free(&renderer->look);
    programs_free(&renderer->programs);
    target_free(&renderer->target);
    passes_free(&renderer->passes);
    overlay_free(&renderer->overlay);
    free(renderer);
}

const char *renderer_name(void) {
    return gl_device_name();
}

static Frame frame_for(Renderer *renderer, const Shot *shot, bool with_distance) {
    const Terrain *terrain = renderer->plan->scenery->terrain;
    const Materials *materials = renderer->plan->scenery->materials;
    const Grid *grid = &terrain->grid;
    const Camera *camera = &shot->view->camera;
    Box bounds = view_bounds(shot->view, terrain);
    return (Frame){.programs = &renderer->programs,
                   .plan = renderer->plan,
                   .look = &renderer->look,
                   .terrain = terrain,
                   .materials = materials,
                   .view = shot->view,
                   .mode = &modes[shot->view->mode],
                   .land = land_of(shot->view, terrain, materials),
                   .part = shot->part,
                   .quality = shot->quality,
                   .eye_col = (int)clamp(grid_col(grid, camera->eye.x), 0, grid->cols - 1),
                   .eye_row = (int)clamp(grid_row(grid, camera->eye.z), 0, grid->rows - 1),
                   .bounds = bounds,
                   .openness = view_openness(shot->view, terrain),
                   .clipping = clipping_for(camera, bounds),
                   .with_distance = with_distance};
}

// What is not read with its alpha, such as the window, shows white for transparent.
static void clear_to_background(const Frame *frame, Reading reading) {
    if (reading == READ_WITH_ALPHA)
        glClearBufferfv(GL_COLOR, 0, (GLfloat[]){0, 0, 0, 0});
    else if (frame->view->background != BACKGROUND_SKY)
        glClearBufferfv(GL_COLOR, 0, (GLfloat[]){1, 1, 1, 1});
    else if (frame->mode->is_data) // else the sky fills whatever the ground leaves
        glClearBufferfv(GL_COLOR, 0, (GLfloat[]){0, 0, 0, 1});
}

static bool begin_target(Target *target, const Frame *frame, Reading reading, Error *error) {
    int samples = frame->view->samples > 0 ? frame->view->samples : frame->quality->samples;
    Size size = {frame->part.cols, frame->part.rows};
    if (!target_begin(target, size, frame->with_distance ? 1 : samples, frame->with_distance,
                      error))
        return false;
    clear_to_background(frame, reading);
    if (frame->with_distance)
        glClearBufferfv(GL_COLOR, 1, (GLfloat[]){0, 0, 0, 0});
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    return true;
}

static bool draw_plan(Renderer *renderer, const Shot *shot, Reading reading, Error *error) {
    Frame frame = frame_for(renderer, shot, reading == READ_DISTANCE);
    if (!look_update(&renderer->look, &frame, error))
        return false;
    renderer->is_light_settling = look_is_settling(&frame);
    if (!begin_target(&renderer->target, &frame, reading, error))
        return false;
    if (!passes_draw(&renderer->passes, &frame, error))
        return false;
    target_resolve(&renderer->target);
    return gl_check(error);
}

bool renderer_draw(Renderer *renderer, const View *view, const Quality *quality, Error *error) {
    Shot shot = {.view = view, .part = whole_picture(view->size), .quality = quality};
    if (!plan_make(renderer->plan, &shot, error))
        return false;
    return draw_plan(renderer, &shot, READ_COLOUR, error);
}

FrameFacts renderer_facts(const Renderer *renderer) {
    const Plan *plan = renderer->plan;
    return (FrameFacts){.triangles = lod_triangles(&plan->lod),
                        .detail_px = plan->lod.detail_px,
                        .is_loading = plan->is_loading,
                        .is_settling = plan->is_loading || plan->lod.is_settling ||
                                       renderer->is_light_settling};
}

static bool draw_canvas(Renderer *renderer, const Canvas *canvas, Region part, Error *error) {
    if (canvas->count == 0)
        return true;
    if (!overlay_draw(&renderer->overlay, &renderer->programs, canvas, part, error))
        return false;
    return gl_check(error);
}

bool renderer_draw_canvas(Renderer *renderer, const Canvas *canvas, Error *error) {
    return draw_canvas(renderer, canvas, whole_picture(renderer->target.size), error);
}

void renderer_present(const Renderer *renderer) {
    int width = renderer->target.size.width, height = renderer->target.size.height;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void renderer_wait(void) {
    glFinish();
}

bool renderer_prefetch(Renderer *renderer, int map, Error *error) {
    if (!look_load_drape(&renderer->look, &renderer->plan->scenery->materials->drapes, map, error))
        return false;
    return plan_prefetch(renderer->plan, map, error);
}

bool renderer_change(Renderer *renderer, const Scenery *scenery, const View *view,
                     const Quality *quality, bool *is_done, Error *error) {
    *is_done = false;
    if (!renderer->incoming)
        renderer->incoming = plan_create(scenery, error);
    Shot shot = {.view = view, .part = whole_picture(view->size), .quality = quality};
    if (!renderer->incoming || !plan_make(renderer->incoming, &shot, error)) {
        renderer_cancel_change(renderer);
        return false;
    }
    // A camera that keeps moving might never let it catch up.
    *is_done =
        !renderer->incoming->is_loading || renderer->incoming->gpu.frame >= MOST_CHANGE_FRAMES;
    if (!*is_done)
        return true;
    plan_free(renderer->plan);
    look_free(&renderer->look);
    passes_free(&renderer->passes);
    renderer->plan = renderer->incoming;
    renderer->incoming = NULL;
    return true;
}

void renderer_cancel_change(Renderer *renderer) {
    plan_free(renderer->incoming);
    renderer->incoming = NULL;
}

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

static bool draw_halves(const PictureBand *band, Region part, Error *error) {
    bool cuts_rows = part.rows >= part.cols;
    Halves halves = region_halve(part, cuts_rows);
    if (!draw_part(band, halves.first, error))
        return false;
    return draw_part(band, halves.second, error);
}

static bool draw_part(const PictureBand *band, Region part, Error *error) {
    if (part.cols > PART_WIDTH)
        return draw_halves(band, part, error);
    Renderer *renderer = band->renderer;
    Quality quality = band->quality;
    bool may_ease = quality.most_triangles > 0;
    if (!may_ease)
        quality.most_pages = max_int(part.cols, part.rows) > LEAST_PART_SIDE ? PART_PAGES : 0;
    Shot shot = {.view = band->view, .part = part, .quality = &quality};
    if (!plan_make(renderer->plan, &shot, error))
        return false;
    if (renderer->plan->lod.is_overflowing)
        return draw_halves(band, part, error);
    if (!draw_plan(renderer, &shot, band->reading, error))
        return false;
    if (band->canvas && !draw_canvas(renderer, band->canvas, part, error))
        return false;
    size_t first = index_of(part.col, part.row - band->region.row, band->region.cols);
    uint8_t *out = band->pixels + first * reading_pixel_size(band->reading);
    return target_read(&renderer->target, band->reading, out, band->region.cols, error);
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
