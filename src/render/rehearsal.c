// Compiles shaders before they are needed. Linking a program is not enough for that: a driver makes
// its code at the first draw, for the textures and the target of that draw. So the last frame's
// passes are drawn again, in each mode and variant, under a scissor that lets nothing through.
#include "platform/system.h"
#include "render/panes.h"

// Most cues find their shaders compiled, so it goes on until it has spent this long.
static const double ENOUGH_S = 0.001;

enum { CUES = MODE_COUNT * PASS_CUES };

bool renderer_is_rehearsed(const Renderer *renderer) {
    return !renderer->is_planned || renderer->next_cue == CUES;
}

// The modes come in the order of the M key, from the present one on.
static void give_cue(Renderer *renderer, int cue) {
    int map_count = renderer->stages[0]->plan->scenery->terrain->map_count;
    Pane pane = {.stage = renderer->stages[0],
                 .view = view_of_side(&renderer->view, map_count, WIPE_LEFT)};
    pane.view.mode = (Mode)(((int)pane.view.mode + cue / PASS_CUES) % MODE_COUNT);
    if (!mode_suits(pane.view.mode, map_count))
        return;
    Shot shot = {.part = whole_picture(pane.view.size), .quality = &renderer->quality};
    Frame frame = panes_frame(renderer, &pane, &shot, &renderer->target);
    frame.is_rehearsal = true;
    Error ignored; // a frame that needs the shader will tell
    if (!look_update(&pane.stage->look, &frame, &ignored))
        return;
    target_bind(&renderer->target);
    glEnable(GL_DEPTH_TEST);
    glScissor(0, 0, 0, 0);
    glEnable(GL_SCISSOR_TEST);
    passes_rehearse(&pane.stage->passes, &frame, cue % PASS_CUES, &ignored);
    glDisable(GL_SCISSOR_TEST);
}

void renderer_rehearse(Renderer *renderer) {
    // The user's shaders change with every save.
    if (renderer->programs.files.paths.count > 0)
        renderer->next_cue = CUES;
    double end_s = system_seconds() + ENOUGH_S;
    while (!renderer_is_rehearsed(renderer) && system_seconds() < end_s)
        give_cue(renderer, renderer->next_cue++);
}
