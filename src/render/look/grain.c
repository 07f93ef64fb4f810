// The made-up detail that is finer than the map: what shaders/grain.glsl and octaves.glsl declare.
#include "render/look/look.h"
#include "render/look/patterns.h"

// The largest copy of the grain spans this many cells.
static const double GRAIN_CELLS = 128;

// In pixels to a cell: where that copy starts to show, and where the next finer one does. Under the
// first, the map's own detail is as fine as the picture.
static const double SECOND_PX = 7, FIRST_PX = 7.0 / GRAIN_FADED;

static double cell_m(const Frame *frame) {
    return sqrt(frame->terrain->grid.cell_x * frame->terrain->grid.cell_z);
}

// Layers bring their own.
static int count_grain(const Frame *frame) {
    return frame->mode->is_landscape && frame->land.style->grain > 0 &&
           frame->materials->layer_count == 0;
}

static double depth_where_cell_spans(const Frame *frame, double pixels) {
    const Camera *camera = &frame->view->camera;
    double times = cell_m(frame) / (pixels * camera_pixel_m(camera, frame->view->size, 1));
    if (camera->ortho_height_m > 0)
        return times > 1 ? INFINITY : -INFINITY;
    return times;
}

void look_grain_reach(const Frame *frame, double reach_m[2]) {
    bool has_grain = count_grain(frame);
    reach_m[0] = has_grain ? depth_where_cell_spans(frame, FIRST_PX) : -INFINITY;
    reach_m[1] = has_grain ? depth_where_cell_spans(frame, SECOND_PX) : -INFINITY;
}

static bool update_grain(Look *look, const Frame *frame, Error *error) {
    const Camera *camera = &frame->view->camera;
    double near_m, far_m;
    box_depths(frame->bounds, camera->eye, camera_axes(camera).forward, &near_m, &far_m);
    bool is_wanted = frame->is_rehearsal || near_m < depth_where_cell_spans(frame, FIRST_PX);
    if (look->textures[SLOT_GRAIN] || !is_wanted)
        return true;
    uint8_t *texels = pattern_of_ground(error);
    if (!texels)
        return false;
    look->textures[SLOT_GRAIN] =
        texture_create_mipmapped(FORMAT_RGBA8, GROUND_SIDE, GROUND_SIDE, GL_REPEAT, texels);
    free(texels);
    return texture_check(&look->textures[SLOT_GRAIN], error);
}

void look_bind_octaves(const Frame *frame, Program *program) {
    double tile_m = GRAIN_CELLS * cell_m(frame);
    Vec3 eye = vec3_scale(frame->view->camera.eye, 1 / tile_m);
    uniform_float4(program, "u_octave_fit", fmod(eye.x, 1), fmod(eye.y, 1), fmod(eye.z, 1),
                   1 / tile_m);
    uniform_float(program, "u_octave_pixel", SECOND_PX / cell_m(frame));
}

static void bind_grain(const Frame *frame, Program *program) {
    slot_bind_filtered(SLOT_GRAIN, frame->look->textures[SLOT_GRAIN],
                       mipmap_filter(frame->quality->is_cheap));
    look_bind_octaves(frame, program);
}

const LookPart grain_part = {
    .macro = "HAS_GRAIN", .count = count_grain, .update = update_grain, .bind = bind_grain};
