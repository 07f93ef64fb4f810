// The light map and the sky map on the GPU: what shaders/light.glsl declares.
#include "render/look/look.h"

// Sky light is soft, so unless it is shown as data it needs no more cells a side than this.
enum { SOFT_SKY_CELLS = 1024 };

static bool wants_light(const View *view) {
    return !modes[view->mode].is_data || modes[view->mode].sky_azimuths > 0 ||
           view_has_shadows(view);
}

static int count_light(const Frame *frame) {
    return wants_light(frame->view);
}

// A window that refines has one for its live frames, and a finer one for when it rests.
static LightMap *light_map_for(Look *look, const Quality *quality) {
    return &look->light_maps[quality->is_refined];
}

bool look_prepare_light(Look *look, const Scenery *scenery, const View *view,
                        const Quality *quality, bool *is_ready, Error *error) {
    LightRequest request = {.pyramid = &scenery->pyramid,
                            .quality = quality,
                            .lighting = lighting_of(view, scenery->terrain)};
    *is_ready = !wants_light(view);
    return *is_ready || light_map_prepare(light_map_for(look, quality), &request, is_ready, error);
}

void look_await(Look *look, const Quality *quality, double seconds) {
    Layers *layers = &light_map_for(look, quality)->layers;
    if (layers->is_busy)
        task_wait(&layers->task, seconds);
}

static bool update_light(Look *look, const Frame *frame, Error *error) {
    LightRequest request = {.pyramid = &frame->plan->scenery->pyramid,
                            .quality = frame->quality,
                            .lighting = lighting_of(frame->view, frame->terrain)};
    return light_map_update(light_map_for(look, frame->quality), &request, frame->programs, error);
}

static void set_layout_fit(const Frame *frame, Program *program, const char *name,
                           const LightLayout *layout) {
    frame_set_fit(frame, program, name, (Xy){light_stride(layout), light_stride(layout)},
                  (Size){layout->grid.cols, layout->grid.rows});
}

static void bind_light(const Frame *frame, Program *program) {
    const LightMap *map = &frame->look->light_maps[frame->quality->is_refined];
    slot_bind(SLOT_LIGHT, light_map_texture(map));
    uniform_int(program, "u_light_is_transposed", map->is_transposed);
    set_layout_fit(frame, program, "u_light_fit", &map->layers.layout);
}

const LookPart light_part = {.macro = "HAS_LIGHT_MAP",
                             .count = count_light,
                             .update = update_light,
                             .bind = bind_light,
                             .follows_pose = true};

static int count_sky(const Frame *frame) {
    return frame->mode->sky_azimuths > 0 && frame->quality->skyline != SKYLINE_NEVER;
}

static bool update_sky(Look *look, const Frame *frame, Error *error) {
    int cells = frame->quality->sky_cells;
    SkyEffort effort = {.most_cells = frame->mode->is_data ? cells : min_int(cells, SOFT_SKY_CELLS),
                        .azimuths = frame->mode->sky_azimuths,
                        .may_lag = frame->quality->skyline == SKYLINE_AT_REST,
                        .rest_s = frame->quality->rest_s};
    bool has_changed;
    if (!sky_map_update(&look->sky, &frame->plan->scenery->pyramid, &frame->plan->pose, effort,
                        &has_changed, error))
        return false;
    if (!has_changed)
        return true;
    const Grid *grid = &look->sky.made.layout.grid;
    texture_free(&look->textures[SLOT_SKY]);
    look->textures[SLOT_SKY] =
        texture_create(FORMAT_R8, grid->cols, grid->rows, GL_LINEAR, look->sky.made.texels);
    if (gl_check(error))
        return true;
    sky_map_free(&look->sky);
    return false;
}

const LookPart sky_part = {
    .macro = "SEEKS_SKYLINE", .count = count_sky, .update = update_sky, .follows_pose = true};

bool look_is_settling(const Frame *frame) {
    return count_sky(frame) && frame->look->sky.trust < 1 && !frame->look->sky.has_failed;
}

static int count_sky_map(const Frame *frame) {
    return count_sky(frame) && frame->look->sky.trust > 0;
}

static void bind_sky_map(const Frame *frame, Program *program) {
    slot_bind(SLOT_SKY, frame->look->textures[SLOT_SKY]);
    uniform_float(program, "u_sky_trust", frame->look->sky.trust);
    set_layout_fit(frame, program, "u_sky_fit", &frame->look->sky.made.layout);
}

const LookPart sky_map_part = {
    .macro = "HAS_SKY_MAP", .count = count_sky_map, .bind = bind_sky_map};
