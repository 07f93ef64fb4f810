#include "render/renderer.h"

#include <string.h>

#include "base/memory.h"
#include "render/ground.h"
#include "render/overlay.h"
#include "render/target.h"

struct Renderer {
    const Terrain *terrain;
    Target target;
    GroundPass ground;
    OverlayPass overlay;
};

Renderer *renderer_create(const Terrain *terrain, Error *error) {
    Renderer *renderer = allocate(1, sizeof *renderer, error);
    if (!renderer)
        return NULL;
    // Rows are packed tightly everywhere, whatever their width.
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glDisable(GL_DITHER);
    renderer->terrain = terrain;
    ground_create(&renderer->ground, terrain);
    return renderer;
}

void renderer_free(Renderer *renderer) {
    if (!renderer)
        return;
    target_free(&renderer->target);
    ground_free(&renderer->ground);
    overlay_free(&renderer->overlay);
    free(renderer);
}

const char *renderer_name(void) {
    const char *name = (const char *)glGetString(GL_RENDERER);
    return name ? name : "unknown";
}

bool renderer_is_software(void) {
    const char *name = renderer_name();
    return strstr(name, "llvmpipe") || strstr(name, "softpipe") || strstr(name, "Software");
}

static bool draw(Renderer *renderer, const View *view, bool with_distance, Error *error) {
    if (!target_begin(&renderer->target, view->size, with_distance ? 1 : view->samples,
                      with_distance, error))
        return false;
    glClearBufferfv(GL_COLOR, 0,
                    mode_is_data(view->mode) ? (GLfloat[]){0, 0, 0, 1}
                                             : (GLfloat[]){0.6F, 0.72F, 0.86F, 1});
    if (with_distance)
        glClearBufferfv(GL_COLOR, 1, (GLfloat[]){0, 0, 0, 0});
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    if (!ground_draw(&renderer->ground, renderer->terrain, view, error))
        return false;
    target_resolve(&renderer->target);
    return gl_check(error);
}

bool renderer_draw(Renderer *renderer, const View *view, Error *error) {
    return draw(renderer, view, false, error);
}

bool renderer_draw_canvas(Renderer *renderer, const Canvas *canvas, Error *error) {
    return canvas->count == 0 ||
           (overlay_draw(&renderer->overlay, canvas, renderer->target.size, error) &&
            gl_check(error));
}

void renderer_present(const Renderer *renderer) {
    int width = renderer->target.size.width, height = renderer->target.size.height;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

bool renderer_read(const Renderer *renderer, Picture *picture, Error *error) {
    Size size = renderer->target.size;
    *picture = (Picture){size.width, size.height, 3, 255,
                         allocate(area_of(size.width, size.height), 3, error)};
    if (!picture->samples)
        return false;
    target_read_rgb(&renderer->target, picture->samples);
    return gl_check(error);
}

float *renderer_draw_distances(Renderer *renderer, const View *view, Error *error) {
    if (!draw(renderer, view, true, error))
        return NULL;
    float *metres = allocate(area_of(view->size.width, view->size.height), sizeof *metres, error);
    if (metres)
        target_read_distance(&renderer->target, metres);
    return metres;
}
