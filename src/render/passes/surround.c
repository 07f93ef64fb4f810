#include "render/look/look.h"
#include "render/passes/passes.h"
#include "scene/frustum.h"

static const double SUN_REACH = 0.02; // radians: more than the radius of its disc

static void bind_wall_geometry(Geometry *geometry) {
    if (!geometry->array) {
        *geometry = geometry_create();
        attribute(0, 3, GL_FLOAT, sizeof(WallVertex), offsetof(WallVertex, position));
        attribute(1, 2, GL_FLOAT, sizeof(WallVertex), offsetof(WallVertex, outward));
        attribute(2, 1, GL_FLOAT, sizeof(WallVertex), offsetof(WallVertex, altitude));
    }
    glBindVertexArray(geometry->array);
    glBindBuffer(GL_ARRAY_BUFFER, geometry->vertices);
}

bool walls_draw(Passes *passes, const Frame *frame, Error *error) {
    const Walls *walls = &frame->plan->walls;
    GLuint program = look_use(frame, "wall", (Defines){0}, error);
    if (!program)
        return false;
    uniform_vec3(program, "u_earth", frame->land.style->walls);
    bind_wall_geometry(&passes->walls);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(walls->count * sizeof(WallVertex)), walls->vertices,
                 GL_STREAM_DRAW);
    for (int slice = 0; slice < frame->clipping.count; slice++) {
        frame_set_slice(frame, program, slice);
        glDrawArrays(GL_TRIANGLES, 0, (GLsizei)walls->count);
    }
    return true;
}

// From -1 at the foot of the picture to 1 at its top. The camera never rolls, so it is level.
static double horizon_in_picture(const Camera *camera) {
    if (camera->ortho_height_m > 0)
        return 1;
    return clamp(-tan(camera->pitch) / tan(radians(camera->fov_deg) / 2), -1, 1);
}

bool sky_draw(Passes *passes, const Frame *frame, Error *error) {
    const View *view = frame->view;
    Defines defines = {0};
    define(&defines, "SHOWS_SUN",
           vec3_dot(camera_axes(&view->camera).forward, view_sun(view)) >
               frustum_of(&view->camera, view->size).corner_depth - SUN_REACH);
    GLuint program = frame_use(frame, "sky", defines, error);
    if (!program)
        return false;
    frame_set_screen(frame, program);
    uniform_vec3(program, "u_plain", frame->land.style->ground);
    uniform_float(program, "u_plain_depth", fabs(view->camera.eye.y - frame->bounds.low.y));
    uniform_float(program, "u_openness", frame->openness);
    glBindVertexArray(passes->none.array);
    glDepthRange(1, 1);
    glDepthFunc(GL_LEQUAL);
    int cols = frame->quality->is_cheap ? 24 : 128;
    double horizon = horizon_in_picture(&view->camera);
    for (int edge = -1; edge <= 1; edge += 2) {
        int rows = (int)ceil(cols * fabs(edge - horizon) / 1.5);
        uniform_float4(program, "u_grid", cols, rows, horizon, edge);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (cols + 1), rows);
    }
    glDepthFunc(GL_LESS);
    return true;
}

bool sea_draw(Passes *passes, const Frame *frame, Error *error) {
    GLuint program = look_use(frame, "sea", (Defines){0}, error);
    if (!program)
        return false;
    passes_cover_screen(passes, frame, program, BEHIND_ALL);
    return true;
}
