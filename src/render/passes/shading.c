#include "render/passes/shading.h"

#include "render/look/look.h"

// Ground whose cells are this many pixels wide needs mipmaps only where it is all but edge on.
static const double MAGNIFIED_PX = 4;

static double find_magnified_depth(const Frame *frame) {
    const Camera *camera = &frame->view->camera;
    const Grid *grid = &frame->terrain->grid;
    double times = min_double(grid->cell_x, grid->cell_z) /
                   (MAGNIFIED_PX * camera_pixel_m(camera, frame->view->size, 1));
    if (!frame->quality->is_cheap)
        return -INFINITY;
    if (camera->ortho_height_m > 0)
        return times > 1 ? INFINITY : -INFINITY;
    return times;
}

void shading_choose(const Frame *frame, int *variants) {
    double magnified_within_m = find_magnified_depth(frame);
    double grain_reach_m[2];
    look_grain_reach(frame, grain_reach_m);
    const Lod *lod = &frame->plan->lod;
    for (size_t i = 0; i < lod->count; i++) {
        const Patch *patch = &lod->patches[i];
        variants[i] =
            ONE_GRAIN * ((patch->near_m < grain_reach_m[0]) + (patch->near_m < grain_reach_m[1]));
        if (patch->stride == 1)
            variants[i] |= HAS_EVERY_SAMPLE;
        if (patch->stride == 1 && patch->has_grown)
            variants[i] |= IS_EXACT;
        else if (patch->far_m < magnified_within_m)
            variants[i] |= IS_MAGNIFIED;
    }
}

bool shading_may_choose(const Frame *frame, int variant) {
    double grain_reach_m[2];
    look_grain_reach(frame, grain_reach_m);
    if (variant >= ONE_GRAIN && grain_reach_m[0] == -INFINITY)
        return false;
    if (variant & IS_EXACT)
        return (variant & HAS_EVERY_SAMPLE) && !(variant & IS_MAGNIFIED);
    if (variant & IS_MAGNIFIED)
        return frame->quality->is_cheap && (variant >= ONE_GRAIN || grain_reach_m[0] == -INFINITY);
    return true;
}

static bool has_third_map(const Frame *frame) {
    if (!frame->mode->compares)
        return false;
    Pose pose = view_surface(frame->view, frame->terrain).pose;
    return !map_pair_same(view_pair(frame->view, frame->terrain->map_count),
                          (MapPair){.before = pose.maps[0], .after = pose.maps[1]});
}

static bool has_earlier_change(const Frame *frame) {
    return !map_pair_is_empty(view_growth(frame->view, frame->terrain->map_count).earlier);
}

// Of the two maps of the pairs of tiles, less the scale that their slopes are stored in.
static void set_slope_weights(const Frame *frame, Program *program) {
    const Pose *pose = &frame->plan->pose;
    double weights[2] = {0, 0};
    for (int i = 0; i < 2; i++)
        weights[pose->maps[i] != frame->plan->gpu.maps.before] +=
            pose->weights[i] / tile_slope_scale(frame->terrain);
    uniform_float2(program, "u_slope_weights", weights[0], weights[1]);
}

static Program *use_variant(Shading *shading, int variant, Error *error) {
    const Frame *frame = shading->frame;
    Program **program = &shading->programs[variant & ~IS_MAGNIFIED];
    if (*program) {
        glUseProgram((*program)->id);
        return *program;
    }
    Defines defines = {0};
    define(&defines, "IS_DEFERRED", shading->is_deferred);
    define(&defines, "HAS_VOIDS", frame->plan->lod.has_voids && !shading->is_deferred);
    define(&defines, "HAS_EVERY_SAMPLE", (variant & HAS_EVERY_SAMPLE) != 0);
    define(&defines, "IS_EXACT", (variant & IS_EXACT) != 0);
    define(&defines, "HAS_GROWN", (variant & IS_EXACT) != 0);
    define(&defines, "GRAINS", variant / ONE_GRAIN);
    define(&defines, "HAS_THIRD_MAP", has_third_map(frame));
    define(&defines, "HAS_EARLIER_CHANGE", has_earlier_change(frame));
    *program = look_use(frame, shading->is_deferred ? "deferred" : "ground", defines, error);
    if (!*program)
        return NULL;
    batch_set_surface(frame, *program);
    set_slope_weights(frame, *program);
    if (shading->is_deferred)
        frame_set_screen(frame, *program);
    return *program;
}

Program *shading_use(Shading *shading, int variant, const TilePair *pair, Error *error) {
    Program *program = use_variant(shading, variant, error);
    if (!program)
        return NULL;
    const Frame *frame = shading->frame;
    GLint filter = variant & IS_MAGNIFIED ? GL_LINEAR : mipmap_filter(frame->quality->is_cheap);
    slot_bind_filtered(SLOT_SLOPES, pair->slopes, filter);
    GLuint change = pair->change.metres;
    if (frame->mode->compares)
        slot_bind_filtered(SLOT_CHANGE, change ? change : shading->batch->no_change, filter);
    if (has_earlier_change(frame))
        slot_bind_filtered(SLOT_EARLIER_CHANGE, pair->earlier.metres, filter);
    GLuint change_voids = pair->change.voids;
    if (has_third_map(frame))
        slot_bind(SLOT_CHANGE_VOIDS, change_voids ? change_voids : shading->batch->no_voids);

    // A texel's slope is that of the middle of the samples that it averages.
    Region texels = pair->texels;
    double per_cell = 1.0 / (1 << pair->id.level);
    uniform_float4(program, "u_slope_fit", per_cell / texels.cols, per_cell / texels.rows,
                   ((frame->eye_col + 0.5) * per_cell - texels.col) / texels.cols,
                   ((frame->eye_row + 0.5) * per_cell - texels.row) / texels.rows);
    return program;
}
