#include "render/passes/passes.h"

#include "base/memory.h"

static bool always(const Frame *frame) {
    (void)frame;
    return true;
}

static bool has_walls(const Frame *frame) {
    return frame->plan->walls.count > 0;
}

static bool has_borders(const Frame *frame) {
    return frame->plan->borders.count > 0 && !frame->with_distance;
}

static bool has_sky(const Frame *frame) {
    return !frame->mode->is_data && frame->view->background == BACKGROUND_SKY;
}

static bool is_under_the_base(const Frame *frame) {
    return !frame->mode->is_data && frame->view->camera.eye.y < frame->bounds.low.y &&
           frame->view->camera.ortho_height_m == 0;
}

static bool stands_on_white(const Frame *frame) {
    return !frame->mode->is_data && frame->view->background == BACKGROUND_WHITE &&
           frame->view->camera.eye.y > frame->bounds.low.y;
}

static bool has_water(const Frame *frame) {
    return view_has_water(frame->view);
}

// The sky is cheaper to draw everywhere than to test for depth. The ground comes next, so that only
// the pixels left over pay for what lies behind it.
static const struct {
    bool (*is_needed)(const Frame *frame);
    bool (*draw)(Passes *passes, const Frame *frame, Error *error);
} list[] = {
    {has_sky, sky_draw},
    {always, ground_draw},
    {has_borders, ground_draw_borders},
    {has_walls, walls_draw},
    {stands_on_white, base_draw_shadow},
    {has_water, sea_draw},
    {is_under_the_base, base_draw_underside},
};

bool passes_draw(Passes *passes, const Frame *frame, Error *error) {
    if (!passes->none.array)
        passes->none = geometry_create();
    for (int i = 0; i < COUNT_OF(list); i++)
        if (list[i].is_needed(frame) && !list[i].draw(passes, frame, error))
            return false;
    return true;
}

bool passes_rehearse(Passes *passes, const Frame *frame, int cue, Error *error) {
    if (!passes->none.array)
        passes->none = geometry_create();
    if (cue == CUE_WALLS)
        return frame->mode->is_data || walls_draw(passes, frame, error);
    if (cue == CUE_SKY)
        return !has_sky(frame) || sky_rehearse(passes, frame, error);
    return !shading_may_choose(frame, cue) || ground_rehearse(passes, frame, cue, error);
}

void passes_cover_screen(const Passes *passes, const Frame *frame, Program *program,
                         Stacking stacking) {
    frame_set_screen(frame, program);
    glBindVertexArray(passes->none.array);
    glDepthRange(1, 1);
    glDepthFunc(stacking == BEHIND_ALL ? GL_LEQUAL : GL_ALWAYS);
    glEnablei(GL_BLEND, 0); // and not for the distances
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    glDisable(GL_BLEND);
    glDepthFunc(GL_LESS);
}

void passes_free(Passes *passes) {
    batch_free(&passes->batch);
    texture_free(&passes->borders);
    sheet_free(&passes->sky.sheet);
    geometry_free(&passes->walls);
    geometry_free(&passes->none);
    texture_free(&passes->footprint.texture);
    *passes = (Passes){0};
}
