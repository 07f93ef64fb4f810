// What makes the ground a map: what shaders/scales.glsl and lines.glsl declare.
#include "render/look/look.h"
#include "scene/colours.h"

enum { SCALE_TEXELS = 255 };

static int count_scale(const Frame *frame) {
    return frame->mode->scale != NULL;
}

static bool update_scale(Look *look, const Frame *frame, Error *error) {
    (void)error;
    Mode mode = frame->view->mode;
    if (look->textures[SLOT_SCALE] && look->scale_mode == mode)
        return true;
    Colour colours[SCALE_TEXELS];
    for (int i = 0; i < SCALE_TEXELS; i++)
        colours[i] = scale_colour(mode, (i + 0.5) / SCALE_TEXELS);
    texture_free(&look->textures[SLOT_SCALE]);
    look->textures[SLOT_SCALE] = texture_create(FORMAT_SRGBA8, SCALE_TEXELS, 1, GL_LINEAR, colours);
    look->scale_mode = mode;
    return true;
}

static void bind_scale(const Frame *frame, Program *program) {
    ChangeScale scale = view_change_scale(frame->view);
    slot_bind(SLOT_SCALE, frame->look->textures[SLOT_SCALE]);
    uniform_vec3(program, "u_change_scale", (Vec3){scale.loss_m, scale.gain_m, scale.knee_m});
    uniform_float(program, "u_growth", view_growth(frame->view, frame->terrain->map_count).share);
    uniform_float(program, "u_exaggeration", frame->view->exaggeration);
}

const LookPart scale_part = {
    .macro = "HAS_SCALE", .count = count_scale, .update = update_scale, .bind = bind_scale};

static int count_contours(const Frame *frame) {
    return frame->view->contour_m > 0;
}

static void bind_contours(const Frame *frame, Program *program) {
    const View *view = frame->view;
    uniform_float2(program, "u_contours", 1 / (view->contour_m * view->exaggeration),
                   fmod(frame->terrain->floor_m / view->contour_m, INDEX_CONTOUR));
}

const LookPart contours_part = {
    .macro = "CONTOURS", .count = count_contours, .bind = bind_contours, .needs_derivatives = true};

// Water would hide the colours of a scale, so there only its edge is drawn.
static int count_shoreline(const Frame *frame) {
    return frame->mode->scale && !isnan(frame->view->water_m);
}

static void bind_shoreline(const Frame *frame, Program *program) {
    uniform_float(program, "u_shoreline", frame_lift_m(frame, frame->view->water_m));
}

const LookPart shoreline_part = {.macro = "SHORELINE",
                                 .count = count_shoreline,
                                 .bind = bind_shoreline,
                                 .needs_derivatives = true};

static int count_walkable(const Frame *frame) {
    return frame->view->walkable_deg > 0;
}

static void bind_walkable(const Frame *frame, Program *program) {
    const View *view = frame->view;
    uniform_float(program, "u_walkable", tan(radians(view->walkable_deg)) * view->exaggeration);
    double spacing_px = fmax(round(view->size.height / 90.0), 6);
    int part_bottom = view->size.height - frame->part.row - frame->part.rows;
    uniform_float2(program, "u_hatch", 1 / spacing_px,
                   (frame->part.col + part_bottom) / spacing_px);
}

const LookPart walkable_part = {
    .macro = "WALKABLE", .count = count_walkable, .bind = bind_walkable, .needs_derivatives = true};

static int count_wireframe(const Frame *frame) {
    return frame->view->wireframe;
}

const LookPart wireframe_part = {
    .macro = "WIREFRAME", .count = count_wireframe, .needs_derivatives = true};
