// The light map and the sky map on the GPU: what shaders/light.glsl declares.
#include "render/look/look.h"

// Sky light is soft, so unless it is shown as data it needs no more cells a side than this.
enum { SOFT_SKY_CELLS = 1024 };

static int count_light(const Frame *frame) {
    return !frame->mode->is_data || frame->mode->sky_azimuths > 0 || view_has_shadows(frame->view);
}

static bool update_light(Look *look, const Frame *frame, Error *error) {
    Light *light = &look->light;
    bool has_changed;
    if (!light_update(light, &frame->plan->scenery->pyramid, frame->view,
                      frame->quality->light_cells, &has_changed, error))
        return false;
    GLuint *texture = &look->textures[SLOT_LIGHT];
    int cols = light->layout.grid.cols, rows = light->layout.grid.rows;
    if (cols != look->light_size.width || rows != look->light_size.height) {
        texture_free(texture);
        *texture = texture_create(FORMAT_PACKED, cols, rows, GL_LINEAR, light->texels);
        look->light_size = (Size){cols, rows};
    } else if (has_changed) {
        slot_bind(SLOT_LIGHT, *texture);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, cols, rows, GL_RGBA, FORMAT_PACKED.type,
                        light->texels);
    }
    return true;
}

static void set_layout_fit(const Frame *frame, GLuint program, const char *name,
                           const LightLayout *layout) {
    Size upright = {layout->grid.cols, layout->grid.rows};
    if (layout->is_transposed)
        upright = (Size){upright.height, upright.width};
    frame_set_fit(frame, program, name, (Xy){light_stride(layout), light_stride(layout)}, upright);
}

static void bind_light(const Frame *frame, GLuint program) {
    const LightLayout *layout = &frame->look->light.layout;
    slot_bind(SLOT_LIGHT, frame->look->textures[SLOT_LIGHT]);
    uniform_int(program, "u_light_is_transposed", layout->is_transposed);
    set_layout_fit(frame, program, "u_light_fit", layout);
}

const LookPart light_part = {
    .macro = "HAS_LIGHT_MAP", .count = count_light, .update = update_light, .bind = bind_light};

static int count_sky(const Frame *frame) {
    return frame->mode->sky_azimuths > 0 && frame->quality->skyline != SKYLINE_NEVER;
}

static bool update_sky(Look *look, const Frame *frame, Error *error) {
    int light_cells = frame->quality->light_cells;
    SkyEffort effort = {.most_cells = frame->mode->is_data ? light_cells
                                                           : min_int(light_cells, SOFT_SKY_CELLS),
                        .azimuths = frame->mode->sky_azimuths,
                        .may_lag = frame->quality->skyline == SKYLINE_AT_REST};
    bool has_changed;
    if (!sky_map_update(&look->sky, &look->light, &frame->terrain->grid, effort, &has_changed,
                        error))
        return false;
    if (!has_changed)
        return true;
    const Grid *grid = &look->sky.layout.grid;
    texture_free(&look->textures[SLOT_SKY]);
    look->textures[SLOT_SKY] =
        texture_create(FORMAT_R8, grid->cols, grid->rows, GL_LINEAR, look->sky.texels);
    return true;
}

const LookPart sky_part = {.macro = "SEEKS_SKYLINE", .count = count_sky, .update = update_sky};

bool look_is_settling(const Frame *frame) {
    return count_sky(frame) && frame->look->sky.trust < 1;
}

static int count_sky_map(const Frame *frame) {
    return count_sky(frame) && frame->look->sky.trust > 0;
}

static void bind_sky_map(const Frame *frame, GLuint program) {
    slot_bind(SLOT_SKY, frame->look->textures[SLOT_SKY]);
    uniform_float(program, "u_sky_trust", frame->look->sky.trust);
    set_layout_fit(frame, program, "u_sky_fit", &frame->look->sky.layout);
}

const LookPart sky_map_part = {
    .macro = "HAS_SKY_MAP", .count = count_sky_map, .bind = bind_sky_map};
