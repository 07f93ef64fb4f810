#include "render/passes/deferred.h"

#include "render/look/look.h"
#include "render/passes/passes.h"
#include "scene/frustum.h"

// A pixel's neighbour may lie on another hill, which spoils the derivatives along every ridge. That
// does not show in the choice of a mipmap for slopes or grain, but would in lines and pictures.
bool deferral_suits(const Frame *frame) {
    if (gl_driver()->is_webgl) // which cannot mask one of two draw buffers
        return false;
    return frame_takes_shortcuts(frame) && frame->view->camera.ortho_height_m == 0 &&
           !look_needs_derivatives(frame);
}

// It is added if it is new. NULL if there is no room.
static Lot *find_lot(Deferral *deferral, size_t pair, int variant) {
    for (int i = deferral->lot_count - 1; i >= 0; i--)
        if (deferral->lots[i].pair == pair && deferral->lots[i].variant == variant)
            return &deferral->lots[i];
    if (deferral->lot_count == MOST_LOTS)
        return NULL;
    Lot *lot = &deferral->lots[deferral->lot_count++];
    *lot = (Lot){.pair = pair, .variant = variant, .low = {1, 1}, .high = {-1, -1}};
    return lot;
}

// Relative to the eye.
static Box box_of(const Patch *patch, const Grid *grid, Vec3 eye) {
    Region samples = node_samples(grid, node_over(patch->level, patch->col, patch->row));
    return (Box){
        .low = {grid_x(grid, samples.col) - eye.x, patch->low_m, grid_z(grid, samples.row) - eye.z},
        .high = {grid_x(grid, samples.col + samples.cols - 1) - eye.x, patch->high_m,
                 grid_z(grid, samples.row + samples.rows - 1) - eye.z}};
}

// The least and the greatest that a patch's box goes along an axis for each metre of depth.
static Xy spread_of(const Patch *patch, Box box, Vec3 axis) {
    double least, most;
    box_depths(box, (Vec3){0}, axis, &least, &most);
    double slack_m = patch->has_voids ? (patch->far_m - patch->near_m) / 2 : 0;
    least -= slack_m;
    most += slack_m;
    return (Xy){least / (least < 0 ? patch->near_m : patch->far_m),
                most / (most > 0 ? patch->near_m : patch->far_m)};
}

static void widen(Lot *lot, const Frame *frame, const Frustum *frustum, const Patch *patch) {
    Size size = frame->view->size;
    if (patch->near_m <= 0) {
        lot->low = (Xy){-1, -1};
        lot->high = (Xy){1, 1};
        return;
    }
    Box box = box_of(patch, &frame->terrain->grid, frustum->eye);
    Xy across = spread_of(patch, box, frustum->axes.right);
    Xy up = spread_of(patch, box, frustum->axes.up);
    Xy scale = {2 / (frustum->pixel_m * size.width), 2 / (frustum->pixel_m * size.height)};
    lot->low =
        (Xy){min_double(across.x * scale.x, lot->low.x), min_double(up.x * scale.y, lot->low.y)};
    lot->high =
        (Xy){max_double(across.y * scale.x, lot->high.x), max_double(up.y * scale.y, lot->high.y)};
}

// A deferred patch is left out of the kinds. Its mark holds its lot and its bare kind.
static void sort_into_lots(Deferral *deferral, const Frame *frame, int *kinds, int *marks) {
    const Plan *plan = frame->plan;
    Frustum frustum = frustum_of(&frame->view->camera, frame->view->size);
    for (size_t i = 0; i < plan->lod.count; i++) {
        marks[i] = LEFT_OUT;
        if (kinds[i] == LEFT_OUT)
            continue;
        Lot *lot = find_lot(deferral, plan->gpu.pair_of_patch[i], kinds[i]);
        if (!lot)
            continue;
        const Patch *patch = &plan->lod.patches[i];
        widen(lot, frame, &frustum, patch);
        marks[i] = BARE_KINDS * (int)(lot - deferral->lots) +
                   (patch->has_grown ? BARE_HAS_GROWN : 0) +
                   (kinds[i] & HAS_EVERY_SAMPLE ? BARE_HAS_EVERY_SAMPLE : 0);
        kinds[i] = LEFT_OUT;
    }
}

static Program *prepare_mark(void *context, const DrawCall *call, Error *error) {
    glStencilFunc(GL_ALWAYS, 1 + call->kind / BARE_KINDS, 0xFF);
    bool has_slopes = call->kind & BARE_HAS_EVERY_SAMPLE;
    glColorMaski(1, has_slopes, has_slopes, has_slopes, has_slopes);
    return batch_use_bare(context, call->kind % BARE_KINDS, error);
}

bool deferral_draw_distances(Deferral *deferral, PatchBatch *batch, const Frame *frame,
                             Error *error) {
    sort_into_lots(deferral, frame, batch->kinds, batch->marks);
    PatchPainter painter = {.kinds = batch->marks,
                            .prepare = prepare_mark,
                            .context = &(BarePrograms){.frame = frame, .name = "distance"}};
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    bool ok = batch_draw(batch, frame, painter, error);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glStencilFunc(GL_ALWAYS, 0, 0xFF);
    target_bind(frame->target);
    return ok;
}

// Outward to whole pixels, so that no rounding of the corners shifts what is interpolated.
static void set_rectangle(Program *program, const Lot *lot, Size size) {
    Xy half = {size.width / 2.0, size.height / 2.0};
    uniform_float4(program, "u_rectangle", fmax(floor((lot->low.x + 1) * half.x) / half.x - 1, -1),
                   fmax(floor((lot->low.y + 1) * half.y) / half.y - 1, -1),
                   fmin(ceil((lot->high.x + 1) * half.x) / half.x - 1, 1),
                   fmin(ceil((lot->high.y + 1) * half.y) / half.y - 1, 1));
}

static bool shade_lots(const Deferral *deferral, Shading *shading, Error *error) {
    const Frame *frame = shading->frame;
    for (int i = 0; i < deferral->lot_count; i++) {
        const Lot *lot = &deferral->lots[i];
        const TilePair *pair = &frame->plan->gpu.pairs[lot->pair];
        Program *program = shading_use(shading, lot->variant, pair, error);
        if (!program)
            return false;
        batch_set_heights(shading->batch, frame, program, pair);
        set_rectangle(program, lot, frame->view->size);
        glStencilFunc(GL_EQUAL, 1 + i, 0xFF);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    }
    return true;
}

bool deferral_shade(const Deferral *deferral, const Passes *passes, const Frame *frame,
                    Error *error) {
    Shading shading = {.batch = &passes->batch, .frame = frame, .is_deferred = true};
    slot_bind(SLOT_DISTANCES, frame->target->distances.texture);
    slot_bind(SLOT_KEPT_SLOPES, frame->target->kept_slopes);
    glBindVertexArray(passes->none.array);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    glDisable(GL_DEPTH_TEST);
    bool ok = shade_lots(deferral, &shading, error);
    glEnable(GL_DEPTH_TEST);
    return ok;
}
