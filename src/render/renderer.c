// A frame is first planned (plan.c), then given its textures (look/), and then drawn (passes/).
#include "render/renderer.h"

#include "base/memory.h"
#include "render/panes.h"

enum { MOST_CHANGE_FRAMES = 60 };

static void stage_free(Stage *stage) {
    plan_free(stage->plan);
    look_free(&stage->look);
    passes_free(&stage->passes);
    stage->plan = NULL;
}

Renderer *renderer_create(const Scenery *scenery, Error *error) {
    Renderer *renderer = allocate(1, sizeof *renderer, error);
    if (!renderer)
        return NULL;
    renderer->stages[0].plan = plan_create(scenery, error);
    if (!renderer->stages[0].plan) {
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
        stage_free(&renderer->stages[side]);
    plan_free(renderer->incoming);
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
    return gl_device_name();
}

static Region region_of_side(const View *view, WipeSide side) {
    Region region = whole_picture(view->size);
    int cut = view_is_wiped(view) ? view_wipe_col(view) : region.cols;
    region.col = side == WIPE_LEFT ? 0 : cut;
    region.cols = side == WIPE_LEFT ? cut : region.cols - cut;
    return region;
}

bool panes_plan(Renderer *renderer, const Shot *shot, Planned *planned, Error *error) {
    const Scenery *scenery = renderer->stages[0].plan->scenery;
    *planned = (Planned){.shot = *shot};
    if (!view_is_wiped(shot->view) && renderer->stages[WIPE_RIGHT].plan)
        stage_free(&renderer->stages[WIPE_RIGHT]);
    for (WipeSide side = 0; side < WIPE_SIDES; side++) {
        Region region = region_overlap(shot->part, region_of_side(shot->view, side));
        if (region.cols == 0)
            continue;
        Pane *pane = &planned->panes[planned->pane_count++];
        *pane = (Pane){.stage = &renderer->stages[side],
                       .view = view_of_side(shot->view, scenery->terrain->map_count, side),
                       .region = region};
        if (!pane->stage->plan)
            pane->stage->plan = plan_create(scenery, error);
        Shot own = {.view = &pane->view, .part = region, .quality = shot->quality};
        if (!pane->stage->plan || !plan_make(pane->stage->plan, &own, error))
            return false;
        planned->is_overflowing |= pane->stage->plan->lod.is_overflowing;
    }
    return true;
}

static Frame frame_for(Renderer *renderer, const Pane *pane, const Shot *shot, bool with_distance) {
    const Plan *plan = pane->stage->plan;
    const Terrain *terrain = plan->scenery->terrain;
    const Materials *materials = plan->scenery->materials;
    const Grid *grid = &terrain->grid;
    const View *view = &pane->view;
    const Camera *camera = &view->camera;
    Box bounds = view_bounds(view, terrain);
    return (Frame){.programs = &renderer->programs,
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
                   .clipping = clipping_for(camera, bounds),
                   .with_distance = with_distance};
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
    Size size = {frame->part.cols, frame->part.rows};
    if (!target_begin(target, size, frame->with_distance ? 1 : samples, frame->with_distance,
                      error))
        return false;
    clear_to_background(frame, reading);
    if (frame->with_distance)
        glClearBufferfv(GL_COLOR, 1, (GLfloat[]){0, 0, 0, 0});
    glClear(GL_DEPTH_BUFFER_BIT);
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

bool panes_draw(Renderer *renderer, const Planned *planned, Reading reading, Error *error) {
    renderer->facts = (FrameFacts){0};
    renderer->programs.reads_time = false;
    for (int i = 0; i < planned->pane_count; i++) {
        const Pane *pane = &planned->panes[i];
        Frame frame = frame_for(renderer, pane, &planned->shot, reading == READ_DISTANCE);
        if (!look_update(&pane->stage->look, &frame, error))
            return false;
        add_facts(&renderer->facts, &frame);
        if (i == 0 && !begin_target(&renderer->target, &frame, reading, error))
            return false;
        if (!draw_pane(pane, &frame, error))
            return false;
    }
    renderer->facts.reads_time = renderer->programs.reads_time;
    target_resolve(&renderer->target);
    return gl_check(error);
}

bool renderer_draw(Renderer *renderer, const View *view, const Quality *quality, Error *error) {
    Shot shot = {.view = view, .part = whole_picture(view->size), .quality = quality};
    Planned planned;
    if (!panes_plan(renderer, &shot, &planned, error))
        return false;
    return panes_draw(renderer, &planned, READ_COLOUR, error);
}

FrameFacts renderer_facts(const Renderer *renderer) {
    return renderer->facts;
}

bool panes_draw_canvas(Renderer *renderer, const Canvas *canvas, Region part, Error *error) {
    if (canvas->count == 0)
        return true;
    if (!overlay_draw(&renderer->overlay, &renderer->programs, canvas, part, error))
        return false;
    return gl_check(error);
}

bool renderer_draw_canvas(Renderer *renderer, const Canvas *canvas, Error *error) {
    return panes_draw_canvas(renderer, canvas, whole_picture(renderer->target.size), error);
}

void renderer_present(const Renderer *renderer) {
    int width = renderer->target.size.width, height = renderer->target.size.height;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void renderer_wait(void) {
    glFinish();
}

bool renderer_prefetch(Renderer *renderer, int map, Error *error) {
    Stage *stage = &renderer->stages[0];
    if (!look_load_drape(&stage->look, &stage->plan->scenery->materials->drapes, map, error))
        return false;
    return plan_prefetch(stage->plan, map, error);
}

bool renderer_change(Renderer *renderer, const Scenery *scenery, const View *view,
                     const Quality *quality, bool *is_done, Error *error) {
    *is_done = false;
    if (!renderer->incoming)
        renderer->incoming = plan_create(scenery, error);
    View first = view_of_side(view, scenery->terrain->map_count, WIPE_LEFT);
    Shot shot = {.view = &first, .part = whole_picture(view->size), .quality = quality};
    if (!renderer->incoming || !plan_make(renderer->incoming, &shot, error)) {
        renderer_cancel_change(renderer);
        return false;
    }
    // A camera that keeps moving might never let it catch up.
    *is_done =
        !renderer->incoming->is_loading || renderer->incoming->gpu.frame >= MOST_CHANGE_FRAMES;
    if (!*is_done)
        return true;
    for (WipeSide side = 0; side < WIPE_SIDES; side++)
        stage_free(&renderer->stages[side]);
    renderer->stages[0].plan = renderer->incoming;
    renderer->incoming = NULL;
    return true;
}

void renderer_cancel_change(Renderer *renderer) {
    plan_free(renderer->incoming);
    renderer->incoming = NULL;
}
