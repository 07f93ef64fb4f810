#include "render/passes/passes.h"
#include "scene/frustum.h"

static const double SUN_REACH = 0.02; // radians: more than the radius of its disc

// From -1 at the foot of the picture to 1 at its top. The camera never rolls, so it is level.
static double horizon_in_picture(const Camera *camera) {
    if (camera->ortho_height_m > 0)
        return 1;
    return clamp(-tan(camera->pitch) / tan(radians(camera->fov_deg) / 2), -1, 1);
}

static bool paint(const Passes *passes, const Frame *frame, Error *error) {
    const View *view = frame->view;
    Defines defines = {0};
    define(&defines, "SHOWS_SUN",
           vec3_dot(camera_axes(&view->camera).forward, view_sun(view)) >
               frustum_of(&view->camera, view->size).corner_depth - SUN_REACH);
    Program *program = frame_use(frame, "sky", defines, error);
    if (!program)
        return false;
    frame_set_screen(frame, program);
    uniform_float2(program, "u_size", view->size.width, view->size.height);
    uniform_vec3(program, "u_plain", frame->land.style->ground);
    uniform_float(program, "u_plain_depth", fabs(view->camera.eye.y - frame->bounds.low.y));
    uniform_float(program, "u_openness", frame->openness);
    glBindVertexArray(passes->none.array);
    glDisable(GL_DEPTH_TEST);
    int cols = frame->quality->is_cheap ? 24 : 128;
    double horizon = horizon_in_picture(&view->camera);
    for (int edge = -1; edge <= 1; edge += 2) {
        int rows = (int)ceil(cols * fabs(edge - horizon) / 1.5);
        uniform_float4(program, "u_grid", cols, rows, horizon, edge);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (cols + 1), rows);
    }
    glEnable(GL_DEPTH_TEST);
    return true;
}

// All of it, whatever the scissor.
static bool paint_sheet(Passes *passes, const Frame *frame, Error *error) {
    KeptSky *kept = &passes->sky;
    Size size = frame->view->size;
    if (!sheet_fit(&kept->sheet, size.width, size.height, error))
        return false;
    glBindFramebuffer(GL_FRAMEBUFFER, kept->sheet.framebuffer);
    glDisable(GL_SCISSOR_TEST);
    kept->is_drawn = paint(passes, frame, error);
    glEnable(GL_SCISSOR_TEST);
    target_bind(frame->target);
    return kept->is_drawn;
}

bool sky_draw(Passes *passes, const Frame *frame, Error *error) {
    if (!frame_takes_shortcuts(frame))
        return paint(passes, frame, error);
    KeptSky *kept = &passes->sky;
    View view = *frame->view;
    view.position = 0;
    if (!view_same(&view, &kept->view)) {
        kept->view = view;
        kept->is_drawn = false;
        return paint(passes, frame, error);
    }
    if (!kept->is_drawn && !paint_sheet(passes, frame, error))
        return false;
    int width = view.size.width, height = view.size.height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, kept->sheet.framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    target_bind(frame->target);
    return true;
}

bool sky_rehearse(const Passes *passes, const Frame *frame, Error *error) {
    View view = *frame->view;
    view.sun_deg[0] = degrees(view.camera.yaw);
    view.sun_deg[1] = degrees(view.camera.pitch);
    Frame facing_sun = *frame;
    facing_sun.view = &view;
    return paint(passes, &facing_sun, error);
}
