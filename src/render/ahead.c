// What is made ready between frames, so that no frame waits for it: the next map, and a new
// scenery.
#include "platform/system.h"
#include "render/panes.h"

// A camera or a morph that keeps moving might never let a new scenery catch up.
static const double LONGEST_CHANGE_S = 2;

// How long a change waits for the worker that makes its light.
static const double LIGHT_PATIENCE_S = 0.002;

static bool prefetch(Renderer *renderer, int map, Error *error) {
    Stage *stage = renderer->stages[0];
    View view = renderer->view;
    view.position = map + 1;
    if (modes[view.mode].compares) // whose pose would have two maps; this has the same layers
        view.mode = MODE_SLOPE;
    bool is_ready;
    if (renderer->has_frame && !look_prepare(&stage->look, stage->plan->scenery, &view,
                                             &renderer->quality, &is_ready, error))
        return false;
    return plan_prefetch(stage->plan, map, error);
}

bool renderer_prefetch(Renderer *renderer, int map, Error *error) {
    Stage *stage = renderer->stages[0];
    if (stage->cannot_prefetch || prefetch(renderer, map, error))
        return true;
    stage->cannot_prefetch = true;
    return error->kind == ERROR_GPU_MEMORY; // the frame that needs it will make room
}

// The tiles come after the light, so that the workers leave a core to the window.
static bool prepare(Stage *stage, const View *view, const Quality *quality, bool *is_ready,
                    Error *error) {
    const Scenery *scenery = stage->plan->scenery;
    View first = view_of_side(view, scenery->terrain->map_count, WIPE_LEFT);
    if (!look_prepare(&stage->look, scenery, &first, quality, is_ready, error))
        return false;
    if (!*is_ready) {
        look_await(&stage->look, quality, LIGHT_PATIENCE_S);
        return true;
    }
    Shot shot = {.view = &first, .part = whole_picture(view->size), .quality = quality};
    if (!plan_make(stage->plan, &shot, error))
        return false;
    *is_ready = !stage->plan->is_loading;
    return true;
}

static void turn_to_incoming(Renderer *renderer) {
    look_inherit(&renderer->incoming->look, &renderer->stages[0]->look);
    for (WipeSide side = 0; side < WIPE_SIDES; side++)
        stage_drop(&renderer->stages[side]);
    renderer->stages[0] = renderer->incoming;
    renderer->stages[0]->plan->is_unseen = false;
    renderer->incoming = NULL;
    renderer->has_frame = renderer->is_planned = false;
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
    bool is_ready = false;
    bool ok = prepare(renderer->incoming, view, quality, &is_ready, error);
    bool needs_old_ones_room = !ok && error->kind == ERROR_GPU_MEMORY;
    if (!ok && !needs_old_ones_room) {
        renderer_cancel_change(renderer);
        return false;
    }
    *is_done = is_ready || needs_old_ones_room ||
               system_seconds() > renderer->incoming_since_s + LONGEST_CHANGE_S;
    if (*is_done)
        turn_to_incoming(renderer);
    return true;
}

void renderer_cancel_change(Renderer *renderer) {
    stage_drop(&renderer->incoming);
}
