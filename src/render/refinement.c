// With no GPU, a picture of `render`'s quality takes too long for the window to stand still. So it
// is drawn in bands, between which the window can answer, and is shown once it is whole.
#include "render/panes.h"

// The finer light is made by a worker. It waits a moment for that.
static bool prepare_light(Renderer *renderer, const Quality *quality, bool *is_ready,
                          Error *error) {
    *is_ready = true;
    for (WipeSide side = 0; side < WIPE_SIDES && *is_ready; side++) {
        Stage *stage = renderer->stages[side];
        if (!stage)
            continue;
        const Scenery *scenery = stage->plan->scenery;
        View view = view_of_side(&renderer->view, scenery->terrain->map_count, side);
        if (!look_prepare(&stage->look, scenery, &view, quality, is_ready, error))
            return false;
        if (!*is_ready)
            look_await(&stage->look, quality, 0.01);
    }
    return true;
}

static bool keep_band(Refinement *refinement, Size size, Region band, Error *error) {
    if (!sheet_fit(&refinement->sheet, size.width, size.height, error))
        return false;
    int top = size.height - band.row;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, refinement->band.resolved);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, refinement->sheet.framebuffer);
    glBlitFramebuffer(0, 0, band.cols, band.rows, 0, top - band.rows, band.cols, top,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_FRAMEBUFFER, 0); // as renderer_present leaves them
    refinement->rows += band.rows;
    return true;
}

// A band that missed a tile is not kept, and so is drawn again.
static bool draw_band(Renderer *renderer, const Quality *quality, int rows, Error *error) {
    Refinement *refinement = &renderer->refinement;
    View view = renderer->view;
    view.detail_px = renderer->facts.detail_px; // if that gave way, it does so alike in all bands
    // Derivatives are taken over pairs of rows from the bottom, and must pair them as in one piece.
    int rows_left = view.size.height - refinement->rows;
    int rows_under = max_int(rows_left - max_int(rows, 2) + 1, 0) / 2 * 2;
    Region band = {
        .row = refinement->rows, .cols = view.size.width, .rows = rows_left - rows_under};
    Shot shot = {.view = &view, .part = band, .quality = quality};
    Planned planned;
    if (!panes_plan(renderer, &shot, &planned, error))
        return false;
    for (int i = 0; i < planned.pane_count; i++)
        if (planned.panes[i].stage->plan->is_loading)
            return true;
    FrameFacts unused;
    if (!panes_draw(renderer, &planned, &refinement->band, READ_COLOUR, &unused, error))
        return false;
    return keep_band(refinement, view.size, band, error);
}

bool renderer_refine(Renderer *renderer, int rows, bool *is_done, Error *error) {
    Refinement *refinement = &renderer->refinement;
    *is_done = !renderer->has_frame || refinement->rows == renderer->view.size.height;
    if (*is_done)
        return true;
    const Grid *grid = &renderer->stages[0]->plan->scenery->terrain->grid;
    Quality quality = quality_refined(&renderer->quality, grid);
    bool is_ready;
    if (!prepare_light(renderer, &quality, &is_ready, error))
        return false;
    if (is_ready && !draw_band(renderer, &quality, rows, error))
        return false;
    *is_done = refinement->rows == renderer->view.size.height;
    if (!*is_done)
        return true;
    target_free(&refinement->band);
    Shot whole = {.view = &renderer->view,
                  .part = whole_picture(renderer->view.size),
                  .quality = &renderer->quality};
    Planned planned;
    renderer->is_planned = panes_plan(renderer, &whole, &planned, error); // for a rehearsal
    return renderer->is_planned;
}
