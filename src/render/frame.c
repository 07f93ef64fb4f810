#include "render/frame.h"

#include <cglm/cglm.h>

#include "render/light/daylight.h"

// The air hides half of the ground's light over this many times the terrain's diagonal.
static const double HAZE_DIAGONALS = 4;

static void set_air(const Frame *frame, GLuint program) {
    const View *view = frame->view;
    Daylight daylight = daylight_at(view->sun_deg[1]);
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
    bool is_hazy = view->mode == MODE_SHADED && view->camera.ortho_height_m == 0;
    uniform_float2(program, "u_haze", start_m,
                   is_hazy ? 1 / (HAZE_DIAGONALS * box_diagonal(box)) : 0);
}

GLuint frame_use(const Frame *frame, const char *name, Defines defines, Error *error) {
    define(&defines, "WITH_DISTANCE", frame->with_distance);
    GLuint program = programs_use(frame->programs, name, &defines, error);
    if (!program)
        return 0;
    uniform_vec3(program, "u_forward", camera_axes(&frame->view->camera).forward);
    set_air(frame, program);
    return program;
}

void frame_set_slice(const Frame *frame, GLuint program, int slice) {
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
