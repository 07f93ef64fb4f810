#include "render/surround.h"

#include "scene/frustum.h"

static const double SUN_REACH = 0.02; // radians: more than the radius of its disc

static void create(SurroundPass *pass) {
    pass->sky_geometry = geometry_create(); // with no attributes, but GL draws nothing without one
    pass->wall_geometry = geometry_create();
    attribute(0, 3, GL_FLOAT, sizeof(WallVertex), offsetof(WallVertex, position));
    attribute(1, 2, GL_FLOAT, sizeof(WallVertex), offsetof(WallVertex, outward));
    attribute(2, 1, GL_FLOAT, sizeof(WallVertex), offsetof(WallVertex, altitude));
}

static bool draw_walls(const SurroundPass *pass, const Frame *frame, Error *error) {
    const Walls *walls = &frame->plan->walls;
    if (walls->count == 0)
        return true;
    GLuint program = frame_use(frame, "wall", (Defines){0}, error);
    if (!program)
        return false;
    glBindVertexArray(pass->wall_geometry.array);
    glBindBuffer(GL_ARRAY_BUFFER, pass->wall_geometry.vertices);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(walls->count * sizeof(WallVertex)), walls->vertices,
                 GL_STREAM_DRAW);
    glDisable(GL_CULL_FACE); // only those that face the eye were built
    for (int slice = 0; slice < frame->clipping.count; slice++) {
        frame_set_slice(frame, program, slice);
        glDrawArrays(GL_TRIANGLES, 0, (GLsizei)walls->count);
    }
    return true;
}

static bool draw_sky(const SurroundPass *pass, const Frame *frame, Error *error) {
    const View *view = frame->view;
    Axes axes = camera_axes(&view->camera);
    Defines defines = {0};
    define(&defines, "SHOWS_SUN",
           vec3_dot(axes.forward, view_sun(view)) >
               frustum_of(&view->camera, view->size).corner_depth - SUN_REACH);
    GLuint program = frame_use(frame, "sky", defines, error);
    if (!program)
        return false;
    int cells = frame->quality->is_cheap ? 24 : 128;
    uniform_float(program, "u_cells", cells);
    double half = view->camera.ortho_height_m > 0 ? 0 : tan(radians(view->camera.fov_deg) / 2);
    uniform_vec3(program, "u_right",
                 vec3_scale(axes.right, half * view->size.width / view->size.height));
    uniform_vec3(program, "u_up", vec3_scale(axes.up, half));
    mat4 to_part;
    camera_part_matrix(view->size, frame->part, to_part);
    uniform_matrix(program, "u_to_part", to_part);
    glBindVertexArray(pass->sky_geometry.array);
    glDepthRange(1, 1);
    glDepthFunc(GL_LEQUAL);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (cells + 1), cells);
    glDepthFunc(GL_LESS);
    return true;
}

bool surround_draw(SurroundPass *pass, const Frame *frame, Error *error) {
    if (!pass->sky_geometry.array)
        create(pass);
    if (!draw_walls(pass, frame, error))
        return false;
    return draw_sky(pass, frame, error);
}

void surround_free(SurroundPass *pass) {
    geometry_free(&pass->wall_geometry);
    geometry_free(&pass->sky_geometry);
    *pass = (SurroundPass){0};
}
