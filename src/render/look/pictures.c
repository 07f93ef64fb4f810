// The user's pictures on the GPU: what shaders/drapes.glsl and layers.glsl declare.
#include "render/look/look.h"

// A layer is enlarged with distance, up to this many times; see shaders/layers.glsl.
static const double MOST_ENLARGED = 64;

static bool upload(GLuint *texture, const Picture *picture, TextureFormat format, GLint wrap,
                   Error *error) {
    if (*texture)
        return true;
    int limit = gl_driver()->most_texels;
    if (max_int(picture->cols, picture->rows) > limit)
        return fail(error,
                    "a picture of %d x %d is past this GPU's limit of %d a side; make it smaller",
                    picture->cols, picture->rows, limit);
    *texture =
        texture_create_mipmapped(format, picture->cols, picture->rows, wrap, picture->samples);
    return texture_check(texture, error);
}

bool look_load_drapes(Look *look, const Drapes *drapes, const Pose *pose, Error *error) {
    for (int i = 0; i < 2 && drapes->count > 0; i++) {
        int which = drapes_index(drapes, pose->maps[i]);
        if (!upload(&look->drapes[which], &drapes->pictures[which], FORMAT_SRGBA8, GL_CLAMP_TO_EDGE,
                    error))
            return false;
    }
    return true;
}

static int count_drapes(const Frame *frame) {
    return frame->mode->is_landscape ? min_int(frame->materials->drapes.count, 2) : 0;
}

// Only those near the pose on the timeline are kept, and the first, to which playback returns.
static bool update_drapes(Look *look, const Frame *frame, Error *error) {
    const Drapes *drapes = &frame->materials->drapes;
    const int *maps = frame->plan->pose.maps;
    for (int map = 1; map < drapes->count; map++)
        if (map < maps[0] - 1 || map > maps[1] + 1)
            texture_free(&look->drapes[map]);
    return look_load_drapes(look, drapes, &frame->plan->pose, error);
}

static void bind_drapes(const Frame *frame, Program *program) {
    static const char *const fits[2] = {"u_drape_a_fit", "u_drape_b_fit"};
    const Drapes *drapes = &frame->materials->drapes;
    for (int i = 0; i < 2; i++) {
        int which = drapes_index(drapes, frame->plan->pose.maps[i]);
        slot_bind_filtered(SLOT_DRAPES + i, frame->look->drapes[which],
                           mipmap_filter(frame->quality->is_cheap));
        frame_set_picture_fit(frame, program, fits[i], &drapes->pictures[which]);
    }
    uniform_float(program, "u_drape_blend",
                  frame->plan->pose.weights[1] / frame->view->exaggeration);
}

const LookPart drapes_part = {.macro = "DRAPES",
                              .count = count_drapes,
                              .update = update_drapes,
                              .bind = bind_drapes,
                              .needs_derivatives = true};

static int count_layers(const Frame *frame) {
    return frame->mode->is_landscape ? frame->materials->layer_count : 0;
}

static bool update_layers(Look *look, const Frame *frame, Error *error) {
    for (int i = 0; i < frame->materials->layer_count; i++)
        if (!upload(&look->textures[SLOT_LAYERS + i], &frame->materials->layers[i], FORMAT_SRGBA8,
                    GL_REPEAT, error))
            return false;
    return true;
}

// A picture's top left corner lies on the map's north-west corner, at the floor.
static void bind_layer(const Frame *frame, Program *program, int layer) {
    static const char *const per_m[MAX_LAYERS] = {"u_layers[0].per_m", "u_layers[1].per_m",
                                                  "u_layers[2].per_m", "u_layers[3].per_m"};
    static const char *const eyes[MAX_LAYERS] = {"u_layers[0].eye", "u_layers[1].eye",
                                                 "u_layers[2].eye", "u_layers[3].eye"};
    const Picture *picture = &frame->materials->layers[layer];
    double width_m = view_layer_m(frame->view, layer);
    double height_m = width_m * picture->rows / picture->cols;
    Vec3 corner = {frame->bounds.low.x, frame->terrain->floor_m, frame->bounds.low.z};
    Vec3 eye = vec3_sub(frame->view->camera.eye, corner);
    slot_bind_filtered(SLOT_LAYERS + layer, frame->look->textures[SLOT_LAYERS + layer],
                       mipmap_filter(frame->quality->is_cheap));
    uniform_float2(program, per_m[layer], 1 / width_m, 1 / height_m);
    uniform_float4(program, eyes[layer], fmod(eye.x / width_m, MOST_ENLARGED),
                   fmod(eye.z / width_m, MOST_ENLARGED), fmod(eye.y / height_m, MOST_ENLARGED),
                   fmod(eye.z / height_m, MOST_ENLARGED));
}

static void bind_layers(const Frame *frame, Program *program) {
    for (int layer = 0; layer < frame->materials->layer_count; layer++)
        bind_layer(frame, program, layer);
}

const LookPart layers_part = {.macro = "LAYERS",
                              .count = count_layers,
                              .update = update_layers,
                              .bind = bind_layers,
                              .needs_derivatives = true};

static int count_splat(const Frame *frame) {
    return count_layers(frame) > 0 && frame->materials->splat.samples;
}

static bool update_splat(Look *look, const Frame *frame, Error *error) {
    return upload(&look->textures[SLOT_SPLAT], &frame->materials->splat, FORMAT_RGBA8,
                  GL_CLAMP_TO_EDGE, error);
}

static void bind_splat(const Frame *frame, Program *program) {
    slot_bind_filtered(SLOT_SPLAT, frame->look->textures[SLOT_SPLAT],
                       mipmap_filter(frame->quality->is_cheap));
    frame_set_picture_fit(frame, program, "u_splat_fit", &frame->materials->splat);
}

const LookPart splat_part = {
    .macro = "HAS_SPLAT", .count = count_splat, .update = update_splat, .bind = bind_splat};
