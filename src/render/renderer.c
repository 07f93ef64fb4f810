#include "render/renderer.h"

#include "base/memory.h"
#include "render/panes.h"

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

static bool draw_giving_way(Renderer *renderer, const View *view, const Quality *quality,
                            Error *error) {
    do {
        if (try_frame(renderer, view, quality, error))
            return true;
    } while (panes_give_way(renderer, error));
    panes_forget_shortage(renderer); // the tiles were not the cause
    return false;
}

bool renderer_draw(Renderer *renderer, const View *view, const Quality *quality, Error *error) {
    uint64_t builds = renderer->programs.builds;
    renderer->refinement.rows = 0;
    renderer->has_frame = renderer->is_planned = draw_giving_way(renderer, view, quality, error);
    renderer->view = *view;
    renderer->quality = *quality;
    if (renderer->programs.builds != builds) // the look has changed
        renderer->next_cue = 0;
    return renderer->has_frame;
}

bool renderer_awaits_worker(const Renderer *renderer) {
    bool is_awaited = false;
    for (WipeSide side = 0; side < WIPE_SIDES; side++)
        is_awaited |=
            renderer->stages[side] && sky_map_is_working(&renderer->stages[side]->look.sky);
    return is_awaited && !renderer->facts.is_loading;
}

FrameFacts renderer_facts(const Renderer *renderer) {
    return renderer->facts;
}

void renderer_present(const Renderer *renderer, Size window) {
    const Refinement *refinement = &renderer->refinement;
    Size size = renderer->view.size;
    bool is_refined = refinement->rows == size.height;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER,
                      is_refined ? refinement->sheet.framebuffer : renderer->target.resolved);
    glBlitFramebuffer(0, 0, size.width, size.height, 0, 0, window.width, window.height,
                      GL_COLOR_BUFFER_BIT, size_same(size, window) ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0); // a browser saves and restores these between frames
}

bool renderer_draw_canvas(Renderer *renderer, const Canvas *canvas, Size size, Error *error) {
    return overlay_draw(&renderer->overlay, &renderer->programs, canvas, whole_picture(size),
                        error);
}

bool renderer_wait(Error *error) {
    glFinish();
    return gl_check(error);
}
