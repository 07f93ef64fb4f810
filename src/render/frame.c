#include "render/frame.h"

#include <cglm/cglm.h>

#include "render/light/daylight.h"

// On a clear day the air hides half of the ground's light over so many times the terrain's
// diagonal: more in its landscape, where that tells near from far, than in front of a model.
static const double MODEL_HAZE_DIAGONALS = 4, LANDSCAPE_HAZE_DIAGONALS = 2;

static void set_air(const Frame *frame, Program *program) {
    const View *view = frame->view;
    const Atmosphere *atmosphere = &frame->land.style->atmosphere;
    Daylight daylight = daylight_at(atmosphere, view->sun_deg[1]);
    uniform_vec3(program, "u_sun", view_sun(view));
    uniform_vec3(program, "u_sunlight", daylight.sun);
    uniform_vec3(program, "u_skylight", daylight.sky);
    uniform_vec3(program, "u_zenith", daylight.zenith);
    uniform_vec3(program, "u_horizon", daylight.horizon);
    uniform_vec3(program, "u_glow", daylight.glow);
    Vec3 air = vec3_lerp(daylight.horizon, daylight.zenith, 0.35);
    uniform_vec3(program, "u_air", vec3_step(air, daylight.glow, 0.08));
    // It starts at the nearest ground, so that a terrain seen from far off is not washed out.
    Box box = terrain_bounds(frame->terrain, view->exaggeration);
    double start_m = vec3_length(vec3_sub(box_nearest(box, view->camera.eye), view->camera.eye));
    bool is_hazy = frame->mode->is_landscape && view->camera.ortho_height_m == 0;
    double half_m =
        lerp(MODEL_HAZE_DIAGONALS, LANDSCAPE_HAZE_DIAGONALS, frame->openness) * box_diagonal(box);
    uniform_float2(program, "u_haze", start_m, is_hazy ? atmosphere->haze / half_m : 0);
}

Program *frame_use(const Frame *frame, const char *name, Defines defines, Error *error) {
    define(&defines, "WITH_DISTANCE", frame->with_distance);
    define(&defines, "FILTERS_FLOATS", gl_driver()->filters_floats);
    const Camera *camera = &frame->view->camera;
    define(&defines, "IS_ORTHOGRAPHIC", camera->ortho_height_m > 0);
    Program *program = programs_use(frame->programs, name, &defines, error);
    if (!program)
        return NULL;
    uniform_vec3(program, "u_forward", camera_axes(camera).forward);
    uniform_float(program, "u_pixel", camera_pixel_m(camera, frame->view->size, 1));
    uniform_float(program, "u_time", frame->view->time_s);
    set_air(frame, program);
    return program;
}

void frame_set_slice(const Frame *frame, Program *program, int slice) {
    const View *view = frame->view;
    const Clipping *clipping = &frame->clipping;
    mat4 whole, to_part;
    camera_matrix(&view->camera, view->size, clipping->slices[slice].near_m,
                  clipping->slices[slice].far_m, whole);
    camera_part_matrix(view->size, frame->part, to_part);
    mat4 matrix;
    glm_mat4_mul(to_part, whole, matrix);
    uniform_matrix(program, "u_view_projection", matrix);
    glDepthRange((double)slice / clipping->count, (slice + 1.0) / clipping->count);
}

void frame_set_screen(const Frame *frame, Program *program) {
    const View *view = frame->view;
    Axes axes = camera_axes(&view->camera);
    double pixel_m = camera_pixel_m(&view->camera, view->size, 1);
    uniform_vec3(program, "u_right", vec3_scale(axes.right, pixel_m * view->size.width / 2));
    uniform_vec3(program, "u_up", vec3_scale(axes.up, pixel_m * view->size.height / 2));
    mat4 to_part;
    camera_part_matrix(view->size, frame->part, to_part);
    uniform_matrix(program, "u_to_part", to_part);
}

void frame_set_fit(const Frame *frame, Program *program, const char *name, Xy stride, Size texels) {
    Xy scale = {1 / (stride.x * texels.width), 1 / (stride.y * texels.height)};
    uniform_float4(program, name, scale.x, scale.y, frame->eye_col * scale.x + 0.5 / texels.width,
                   frame->eye_row * scale.y + 0.5 / texels.height);
}

void frame_set_picture_fit(const Frame *frame, Program *program, const char *name,
                           const Picture *picture) {
    Affine to_grid = grid_from_resized(&frame->terrain->grid, picture->cols, picture->rows);
    frame_set_fit(frame, program, name, affine_steps(&to_grid),
                  (Size){picture->cols, picture->rows});
}

bool frame_takes_shortcuts(const Frame *frame) {
    const TargetKind *kind = &frame->target->kind;
    bool is_plain =
        kind->samples == 1 && !kind->with_distance && size_same(kind->size, frame->view->size);
    return frame->quality->is_cheap && is_plain && frame->programs->files.paths.count == 0;
}
