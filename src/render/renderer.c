#include "render/renderer.h"

#include "base/memory.h"
#include "platform/system.h"
#include "render/panes.h"

// A camera that keeps moving might never let the tiles of a new scenery catch up.
static const double LONGEST_CHANGE_S = 1;

Renderer *renderer_create(const Scenery *scenery, Error *error) {
    Renderer *renderer = allocate(1, sizeof *renderer, error);
    if (!renderer)
        return NULL;
    renderer->stages[0] = stage_create(scenery, error);
    if (!renderer->stages[0]) {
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
    for (WipeSide side = 0; side < WIPE_SIDES; side++)
        stage_drop(&renderer->stages[side]);
    stage_drop(&renderer->incoming);
    sheet_free(&renderer->refinement.sheet);
    target_free(&renderer->refinement.band);
    programs_free(&renderer->programs);
    target_free(&renderer->target);
    overlay_free(&renderer->overlay);
    free(renderer);
}

bool renderer_read_shaders(Renderer *renderer, const char *folder, Strictness strictness,
                           Error *error) {
    ShaderFiles files = {0};
    bool ok = !folder || shader_files_read(&files, folder, error);
    if (ok) {
        programs_take_files(&renderer->programs, &files);
        renderer->programs.forgives = folder && strictness == SHADERS_FORGIVEN;
    }
    shader_files_free(&files);
    return ok;
}

const Error *renderer_shader_fault(const Renderer *renderer) {
    return renderer->programs.has_fault ? &renderer->programs.fault : NULL;
}

const char *renderer_name(void) {
    return gl_driver()->name;
}

bool renderer_is_software(void) {
    return gl_driver()->is_software;
}

static bool try_frame(Renderer *renderer, const View *view, const Quality *quality, Error *error) {
    Shot shot = {.view = view, .part = whole_picture(view->size), .quality = quality};
    Planned planned;
    if (!panes_plan(renderer, &shot, &planned, error))
        return false;
    return panes_draw(renderer, &planned, &renderer->target, READ_COLOUR, &renderer->facts, error);
}

bool renderer_draw(Renderer *renderer, const View *view, const Quality *quality, Error *error) {
    uint64_t builds = renderer->programs.builds;
    renderer->has_frame = false;
    renderer->refinement.rows = 0;
    while (!try_frame(renderer, view, quality, error))
        if (!panes_give_way(renderer, error))
            return false;
    renderer->has_frame = true;
    renderer->view = *view;
    renderer->quality = *quality;
    if (renderer->programs.builds != builds) // the look has changed
        renderer->next_cue = 0;
    return true;
}

FrameFacts renderer_facts(const Renderer *renderer) {
    return renderer->facts;
}

void renderer_present(const Renderer *renderer, Size window) {
    const Refinement *refinement = &renderer->refinement;
    bool is_refined = refinement->rows > 0 && refinement->rows == refinement->size.height;
    Size size = is_refined ? refinement->size : renderer->target.kind.size;
    glBindFramebuffer(GL_READ_FRAMEBUFFER,
                      is_refined ? refinement->sheet.framebuffer : renderer->target.resolved);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, window.width, window.height,
                      GL_COLOR_BUFFER_BIT, size_same(size, window) ? GL_NEAREST : GL_LINEAR);
}

bool renderer_draw_canvas(Renderer *renderer, const Canvas *canvas, Size size, Error *error) {
    return overlay_draw(&renderer->overlay, &renderer->programs, canvas, whole_picture(size),
                        error);
}

bool renderer_wait(Error *error) {
    glFinish();
    return gl_check(error);
}

// Getting ready

static bool prefetch(Renderer *renderer, int map, Error *error) {
    Stage *stage = renderer->stages[0];
    const Scenery *scenery = stage->plan->scenery;
    View view = renderer->view;
    view.position = map + 1;
    view.mode =
        view.mode == MODE_CHANGE ? MODE_SHADED : view.mode; // so that its pose is that map alone
    bool is_ready;
    if (renderer->has_frame &&
        !look_prepare(&stage->look, scenery, &view, &renderer->quality, &is_ready, error))
        return false;
    return plan_prefetch(stage->plan, map, error);
}

bool renderer_prefetch(Renderer *renderer, int map, Error *error) {
    return prefetch(renderer, map, error) || panes_give_way(renderer, error);
}

static bool prepare_incoming(Renderer *renderer, const View *view, const Quality *quality,
                             bool *is_ready, Error *error) {
    Stage *stage = renderer->incoming;
    const Scenery *scenery = stage->plan->scenery;
    View first = view_of_side(view, scenery->terrain->map_count, WIPE_LEFT);
    if (!look_prepare(&stage->look, scenery, &first, quality, is_ready, error))
        return false;
    if (!*is_ready) { // the tiles come after, so that the workers leave a core to the window
        look_await(&stage->look, quality, 0.002);
        renderer->incoming_since_s = system_seconds();
        return true;
    }
    Shot shot = {.view = &first, .part = whole_picture(view->size), .quality = quality};
    if (!plan_make(stage->plan, &shot, error))
        return false;
    *is_ready = !stage->plan->is_loading ||
                system_seconds() > renderer->incoming_since_s + LONGEST_CHANGE_S;
    return true;
}

bool renderer_change(Renderer *renderer, const Scenery *scenery, const View *view,
                     const Quality *quality, bool *is_done, Error *error) {
    *is_done = false;
    if (!renderer->incoming) {
        renderer->incoming = stage_create(scenery, error);
        if (!renderer->incoming)
            return false;
        renderer->incoming->plan->is_unseen = true;
        renderer->incoming_since_s = system_seconds();
    }
    if (!prepare_incoming(renderer, view, quality, is_done, error)) {
        *is_done = error->kind == ERROR_GPU_MEMORY; // there may be room once the old one has gone
        if (!*is_done) {
            renderer_cancel_change(renderer);
            return false;
        }
    }
    if (!*is_done)
        return true;
    look_inherit(&renderer->incoming->look, &renderer->stages[0]->look);
    for (WipeSide side = 0; side < WIPE_SIDES; side++)
        stage_drop(&renderer->stages[side]);
    renderer->stages[0] = renderer->incoming;
    renderer->stages[0]->plan->is_unseen = false;
    renderer->incoming = NULL;
    renderer->has_frame = false;
    return true;
}

void renderer_cancel_change(Renderer *renderer) {
    stage_drop(&renderer->incoming);
}
