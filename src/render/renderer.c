#include "render/renderer.h"

#include "base/memory.h"
#include "render/ground.h"
#include "render/overlay.h"
#include "render/surround.h"
#include "render/target.h"

static const double PREFETCH_S = 0.003, CHANGE_S = 0.05;

struct Renderer {
    const Scenery *scenery;
    GpuMaps maps, incoming;
    Look look;
    Lod lod;
    Programs programs;
    Target target;
    GroundPass ground;
    SurroundPass surround;
    OverlayPass overlay;
};

Renderer *renderer_create(const Scenery *scenery, Error *error) {
    Renderer *renderer = allocate(1, sizeof *renderer, error);
    if (!renderer)
        return NULL;
    // Rows are packed tightly everywhere, whatever their width.
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glDisable(GL_DITHER);
    renderer->scenery = scenery;
    renderer->maps.terrain = scenery->drawn;
    return renderer;
}

static void forget_scenery(Renderer *renderer) {
    maps_free(&renderer->maps);
    look_free(&renderer->look);
    lod_free(&renderer->lod);
}

void renderer_free(Renderer *renderer) {
    if (!renderer)
        return;
    forget_scenery(renderer);
    maps_free(&renderer->incoming);
    programs_free(&renderer->programs);
    target_free(&renderer->target);
    ground_free(&renderer->ground);
    surround_free(&renderer->surround);
    overlay_free(&renderer->overlay);
    free(renderer);
}

const char *renderer_name(void) {
    return gl_device_name();
}

FrameFacts renderer_facts(const Renderer *renderer) {
    const Lod *lod = &renderer->lod;
    return (FrameFacts){lod_triangles(lod), lod->detail_px, false, lod->is_settling};
}

bool renderer_prefetch(Renderer *renderer, int map, Error *error) {
    look_load_drape(&renderer->look, renderer->scenery, map);
    return maps_prefetch(&renderer->maps, map, PREFETCH_S, error);
}

bool renderer_change(Renderer *renderer, const Scenery *scenery, const View *view,
                     const Quality *quality, bool *is_done, Error *error) {
    (void)quality;
    Pose pose = view_surface(view, scenery->drawn).pose;
    renderer->incoming.terrain = scenery->drawn;
    bool ok = maps_pose(&renderer->incoming, &pose, CHANGE_S, error);
    *is_done = ok && maps_are_posed(&renderer->incoming);
    if (*is_done) {
        forget_scenery(renderer);
        renderer->scenery = scenery;
        renderer->maps = renderer->incoming;
        renderer->incoming = (GpuMaps){0};
    } else if (!ok) {
        maps_free(&renderer->incoming);
    }
    return ok;
}

void renderer_wait(void) {
    glFinish();
}

static void clear(Mode mode, bool with_distance) {
    if (mode_is_data(mode)) // else the sky fills whatever the ground leaves
        glClearBufferfv(GL_COLOR, 0, (GLfloat[]){0, 0, 0, 1});
    if (with_distance)
        glClearBufferfv(GL_COLOR, 1, (GLfloat[]){0, 0, 0, 0});
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
}

static bool draw(Renderer *renderer, const View *view, const Quality *quality, bool with_distance,
                 Error *error) {
    const Terrain *terrain = renderer->scenery->drawn;
    Frame frame = {.programs = &renderer->programs,
                   .scenery = renderer->scenery,
                   .view = view,
                   .quality = quality,
                   .lod = &renderer->lod,
                   .pose = view_surface(view, terrain).pose,
                   .eye_col = (int)clamp(grid_col(&terrain->grid, view->camera.eye.x), 0,
                                         terrain->grid.cols - 1),
                   .eye_row = (int)clamp(grid_row(&terrain->grid, view->camera.eye.z), 0,
                                         terrain->grid.rows - 1),
                   .clipping = clipping_for(&view->camera, view_bounds(view, terrain)),
                   .with_distance = with_distance};
    if (!lod_select(&renderer->lod, renderer->scenery, view, quality, error) ||
        !maps_pose(&renderer->maps, &frame.pose, INFINITY, error) ||
        !look_update(&renderer->look, &frame, error) ||
        !target_begin(&renderer->target, view->size,
                      with_distance ? 1 : (view->samples ? view->samples : quality->samples),
                      with_distance, error))
        return false;
    clear(view->mode, with_distance);
    if (!ground_draw(&renderer->ground, &frame, &renderer->maps, &renderer->look, error) ||
        (!mode_is_data(view->mode) && !surround_draw(&renderer->surround, &frame, error)))
        return false;
    target_resolve(&renderer->target);
    return gl_check(error);
}

bool renderer_draw(Renderer *renderer, const View *view, const Quality *quality, Error *error) {
    return draw(renderer, view, quality, false, error);
}

bool renderer_draw_canvas(Renderer *renderer, const Canvas *canvas, Error *error) {
    return canvas->count == 0 || (overlay_draw(&renderer->overlay, &renderer->programs, canvas,
                                               renderer->target.size, error) &&
                                  gl_check(error));
}

void renderer_present(const Renderer *renderer) {
    int width = renderer->target.size.width, height = renderer->target.size.height;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

bool renderer_draw_picture(Renderer *renderer, const View *view, const Quality *quality,
                           const Canvas *canvas, RowSink sink, Error *error) {
    if (!draw(renderer, view, quality, false, error) ||
        (canvas && !renderer_draw_canvas(renderer, canvas, error)))
        return false;
    uint8_t *pixels = allocate(area_of(view->size.width, view->size.height), 3, error);
    if (!pixels)
        return false;
    target_read_rgb(&renderer->target, pixels);
    bool ok = sink.take(sink.context, pixels, 0, view->size.height, error);
    free(pixels);
    return ok;
}

bool renderer_draw_distances(Renderer *renderer, const View *view, const Quality *quality,
                             RowSink sink, Error *error) {
    if (!draw(renderer, view, quality, true, error))
        return false;
    float *metres = allocate(area_of(view->size.width, view->size.height), sizeof *metres, error);
    if (!metres)
        return false;
    target_read_distance(&renderer->target, metres);
    bool ok = sink.take(sink.context, metres, 0, view->size.height, error);
    free(metres);
    return ok;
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
