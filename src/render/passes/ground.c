#include "render/passes/deferred.h"
#include "render/passes/passes.h"

static Program *prepare_ground(void *context, const DrawCall *call, Error *error) {
    Shading *shading = context;
    return shading_use(shading, call->kind, &shading->frame->plan->gpu.pairs[call->pair], error);
}

// Each patch that is not left out, by its variant.
static bool draw_shaded(PatchBatch *batch, const Frame *frame, Error *error) {
    Shading shading = {.batch = batch, .frame = frame};
    return batch_draw(
        batch, frame,
        (PatchPainter){.kinds = batch->kinds, .prepare = prepare_ground, .context = &shading},
        error);
}

static bool draw_partly_deferred(Passes *passes, const Frame *frame, Error *error) {
    Deferral deferral = {0};
    if (!deferral_draw_distances(&deferral, &passes->batch, frame, error))
        return false;
    if (!draw_shaded(&passes->batch, frame, error))
        return false;
    return deferral_shade(&deferral, passes, frame, error);
}

static bool draw_variants(Passes *passes, const Frame *frame, Error *error) {
    bool defers = deferral_suits(frame);
    if (defers && !target_bind_distances(frame->target, error))
        return false;
    // Only now, so that a software renderer has the depths in its cache when it comes to test them.
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    if (!defers)
        return draw_shaded(&passes->batch, frame, error);
    glEnable(GL_STENCIL_TEST);
    bool ok = draw_partly_deferred(passes, frame, error);
    glDisable(GL_STENCIL_TEST);
    return ok;
}

bool ground_draw(Passes *passes, const Frame *frame, Error *error) {
    if (!batch_begin(&passes->batch, frame, error))
        return false;
    shading_choose(frame, passes->batch.kinds);
    return draw_variants(passes, frame, error);
}

bool ground_rehearse(Passes *passes, const Frame *frame, int variant, Error *error) {
    if (!batch_begin(&passes->batch, frame, error))
        return false;
    size_t count = frame->plan->lod.count;
    for (size_t i = 0; i < count; i++)
        passes->batch.kinds[i] = i == count / 2 ? variant : LEFT_OUT;
    return draw_variants(passes, frame, error);
}

// Borders

static Program *prepare_borders(void *context, const DrawCall *call, Error *error) {
    BarePrograms *bare = context;
    Program *program = batch_use_bare(bare, call->kind, error);
    if (program)
        uniform_float(program, "u_radius", border_radius_px(bare->frame->view->size));
    return program;
}

// Testing for the same depth leaves out both what is hidden and the holes.
bool ground_draw_borders(Passes *passes, const Frame *frame, Error *error) {
    const Borders *borders = &frame->plan->borders;
    const Lod *lod = &frame->plan->lod;
    if (!batch_begin(&passes->batch, frame, error))
        return false;
    for (size_t i = 0; i < lod->count; i++)
        passes->batch.kinds[i] =
            borders->roots[i] == NO_BORDERS ? LEFT_OUT : lod->patches[i].has_grown;
    texture_free(&passes->borders);
    int rows = divide_up((int)borders->count, BORDER_ROW);
    passes->borders = texture_create(FORMAT_RGBA32F, BORDER_ROW, rows, GL_NEAREST, borders->texels);
    slot_bind(SLOT_BORDERS, passes->borders);

    PatchPainter painter = {.kinds = passes->batch.kinds,
                            .prepare = prepare_borders,
                            .context = &(BarePrograms){.frame = frame, .name = "borders"},
                            .tags = borders->roots};
    glDepthFunc(GL_EQUAL);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    bool ok = batch_draw(&passes->batch, frame, painter, error);
    glDisable(GL_BLEND);
    glDepthFunc(GL_LESS);
    return ok;
}
