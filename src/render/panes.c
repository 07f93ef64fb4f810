// A frame is first planned (plan.c), then given its textures (look/), and then drawn (passes/).
#include "render/panes.h"

#include "base/memory.h"

Stage *stage_create(const Scenery *scenery, Error *error) {
    Stage *stage = allocate(1, sizeof *stage, error);
    if (!stage)
        return NULL;
    stage->plan = plan_create(scenery, error);
    if (!stage->plan)
        stage_drop(&stage);
    return stage;
}

void stage_drop(Stage **stage) {
    if (!*stage)
        return;
    look_free(&(*stage)->look);
    passes_free(&(*stage)->passes);
    plan_free((*stage)->plan);
    free(*stage);
    *stage = NULL;
}

static Region region_of_side(const View *view, WipeSide side) {
    Region region = whole_picture(view->size);
    int cut = view_is_wiped(view) ? view_wipe_col(view) : region.cols;
    region.col = side == WIPE_LEFT ? 0 : cut;
    region.cols = side == WIPE_LEFT ? cut : region.cols - cut;
    return region;
}

bool panes_plan(Renderer *renderer, const Shot *shot, Planned *planned, Error *error) {
    const Scenery *scenery = renderer->stages[0]->plan->scenery;
    *planned = (Planned){.shot = *shot};
    renderer->is_planned = false;
    if (!view_is_wiped(shot->view))
        stage_drop(&renderer->stages[WIPE_RIGHT]);
    for (WipeSide side = 0; side < WIPE_SIDES; side++) {
        Region region = region_overlap(shot->part, region_of_side(shot->view, side));
        if (region.cols == 0)
            continue;
        if (!renderer->stages[side])
            renderer->stages[side] = stage_create(scenery, error);
        if (!renderer->stages[side])
            return false;
        Pane *pane = &planned->panes[planned->pane_count++];
        *pane = (Pane){.stage = renderer->stages[side],
                       .view = view_of_side(shot->view, scenery->terrain->map_count, side),
                       .region = region};
        Shot own = {.view = &pane->view, .part = region, .quality = shot->quality};
        if (!plan_make(pane->stage->plan, &own, error))
            return false;
        planned->is_overflowing |= pane->stage->plan->lod.is_overflowing;
    }
    return true;
}

bool panes_give_way(Renderer *renderer, const Error *error) {
    if (error->kind != ERROR_GPU_MEMORY)
        return false;
    Stage *stages[] = {renderer->stages[WIPE_LEFT], renderer->stages[WIPE_RIGHT],
                       renderer->incoming};
    bool has_given = false;
    for (int i = 0; i < COUNT_OF(stages); i++)
        has_given |= stages[i] && gpu_tiles_give_way(&stages[i]->plan->gpu);
    return has_given;
}

void panes_forget_shortage(Renderer *renderer) {
    for (WipeSide side = 0; side < WIPE_SIDES; side++)
        if (renderer->stages[side])
            renderer->stages[side]->plan->gpu.room = 0;
}

Frame panes_frame(Renderer *renderer, const Pane *pane, const Shot *shot, Target *target) {
    const Plan *plan = pane->stage->plan;
    const Terrain *terrain = plan->scenery->terrain;
    const Materials *materials = plan->scenery->materials;
    const Grid *grid = &terrain->grid;
    const View *view = &pane->view;
    const Camera *camera = &view->camera;
    Box bounds = view_bounds(view, terrain);
    return (Frame){.programs = &renderer->programs,
                   .target = target,
                   .plan = plan,
                   .look = &pane->stage->look,
                   .terrain = terrain,
                   .materials = materials,
                   .view = view,
                   .mode = &modes[view->mode],
                   .land = land_of(view, terrain, materials),
                   .part = shot->part,
                   .quality = shot->quality,
                   .eye_col = (int)clamp(grid_col(grid, camera->eye.x), 0, grid->cols - 1),
                   .eye_row = (int)clamp(grid_row(grid, camera->eye.z), 0, grid->rows - 1),
                   .bounds = bounds,
                   .openness = view_openness(view, terrain),
                   .clipping = clipping_for(camera, bounds)};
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
    TargetKind kind = {.size = {frame->part.cols, frame->part.rows},
                       .samples = frame->with_distance ? 1 : samples,
                       .with_distance = frame->with_distance};
    if (!target_begin(target, kind, error))
        return false;
    clear_to_background(frame, reading);
    if (frame->with_distance)
        glClearBufferfv(GL_COLOR, 1, (GLfloat[]){0, 0, 0, 0});
    glEnable(GL_DEPTH_TEST);
    return true;
}

static void add_facts(FrameFacts *facts, const Frame *frame) {
    const Plan *plan = frame->plan;
    facts->triangles += lod_triangles(&plan->lod);
    facts->detail_px = fmax(facts->detail_px, plan->lod.detail_px);
    facts->is_loading |= plan->is_loading;
    facts->is_settling |= plan->is_loading || plan->lod.is_settling || look_is_settling(frame);
}

static bool draw_pane(const Pane *pane, const Frame *frame, Error *error) {
    glScissor(pane->region.col - frame->part.col, 0, pane->region.cols, pane->region.rows);
    glEnable(GL_SCISSOR_TEST);
    bool ok = passes_draw(&pane->stage->passes, frame, error);
    glDisable(GL_SCISSOR_TEST);
    return ok;
}

bool panes_draw(Renderer *renderer, const Planned *planned, Target *target, Reading reading,
                FrameFacts *facts, Error *error) {
    *facts = (FrameFacts){0};
    renderer->programs.reads_time = false;
    Frame frames[WIPE_SIDES];
    for (int i = 0; i < planned->pane_count; i++) {
        const Pane *pane = &planned->panes[i];
        frames[i] = panes_frame(renderer, pane, &planned->shot, target);
        frames[i].with_distance = reading == READ_DISTANCE;
        if (!look_update(&pane->stage->look, &frames[i], error))
            return false;
        add_facts(facts, &frames[i]);
    }
    for (int i = 0; i < planned->pane_count; i++) {
        if (i == 0 && !begin_target(target, &frames[i], reading, error))
            return false;
        if (!draw_pane(&planned->panes[i], &frames[i], error))
            return false;
    }
    facts->reads_time = renderer->programs.reads_time;
    target_resolve(target);
    return true;
}
