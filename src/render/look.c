#include "render/look.h"

#include "base/memory.h"
#include "render/light/noise.h"
#include "scene/colours.h"

// The grain repeats over this many cells, and is gone when a cell has shrunk to so many pixels.
static const double GRAIN_CELLS = 20, GRAIN_FADED_PX = 3, CHEAP_FADED_PX = 8;

// A finer copy takes over where that one turns to a blur. On large cells it repeats more often
// still, so that it is a few centimetres across at a walker's feet.
static const double FINE_SOONER = 4.5, FINE_REPEATS = 11, LARGE_CELL_M = 4;

static bool uses_light(const View *view) {
    return !mode_is_data(view->mode) || view_has_shadows(view);
}

static bool update_light(Look *look, const Frame *frame, Error *error) {
    Light *light = &look->light;
    bool has_changed;
    if (!light_update(light, &frame->plan->scenery->pyramid, frame->view,
                      frame->quality->light_cells, &has_changed, error))
        return false;
    int cols = light->layout.grid.cols, rows = light->layout.grid.rows;
    if (cols != look->light_size.width || rows != look->light_size.height) {
        texture_free(&look->light_texture);
        look->light_texture = texture_create(FORMAT_PACKED, cols, rows, GL_LINEAR, light->texels);
        look->light_size = (Size){cols, rows};
    } else if (has_changed) {
        texture_bind(UNIT_LIGHT, look->light_texture);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, cols, rows, GL_RGBA, FORMAT_PACKED.type,
                        light->texels);
    }
    return true;
}

static GLuint mipmapped(TextureFormat format, int cols, int rows, const void *data) {
    GLuint texture = texture_create(format, cols, rows, GL_LINEAR_MIPMAP_LINEAR, data);
    glGenerateMipmap(GL_TEXTURE_2D);
    texture_sharpen();
    return texture;
}

static bool update_grain(Look *look, const Frame *frame, Error *error) {
    const View *view = frame->view;
    const Grid *grid = &frame->terrain->grid;
    double faded_pixel_m = sqrt(grid->cell_x * grid->cell_z) /
                           (frame->quality->is_cheap ? CHEAP_FADED_PX : GRAIN_FADED_PX);
    bool has_grain = view->mode == MODE_SHADED && view->camera.ortho_height_m == 0;
    look->grain_reach_m =
        has_grain ? faded_pixel_m / camera_pixel_m(&view->camera, view->size, 1) : -INFINITY;
    if (!has_grain || look->grain)
        return true;
    uint8_t *texels = noise_grain(error);
    if (!texels)
        return false;
    look->grain = mipmapped(FORMAT_RGBA8, GRAIN_SIDE, GRAIN_SIDE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
    free(texels);
    return true;
}

enum { SCALE_TEXELS = 255 };

static void update_scale(Look *look, Mode mode) {
    if (!mode_has_scale(mode) || (look->scale && look->scale_mode == mode))
        return;
    Colour colours[SCALE_TEXELS];
    for (int i = 0; i < SCALE_TEXELS; i++)
        colours[i] = scale_colour(mode, (i + 0.5) / SCALE_TEXELS);
    texture_free(&look->scale);
    look->scale = texture_create(FORMAT_SRGBA8, SCALE_TEXELS, 1, GL_LINEAR, colours);
    look->scale_mode = mode;
}

static bool is_draped(const Frame *frame) {
    return frame->plan->scenery->drapes->count > 0 && frame->view->mode == MODE_SHADED;
}

bool look_load_drape(Look *look, const Drapes *drapes, int map, Error *error) {
    int which = drapes_index(drapes, map);
    if (drapes->count == 0 || look->drapes[which])
        return true;
    const Picture *picture = &drapes->pictures[which];
    int limit = gl_limit(GL_MAX_TEXTURE_SIZE);
    if (max_int(picture->cols, picture->rows) > limit)
        return fail(
            error,
            "a draped picture of %d x %d is past this GPU's limit of %d a side; make it smaller",
            picture->cols, picture->rows, limit);
    look->drapes[which] = mipmapped(FORMAT_SRGBA8, picture->cols, picture->rows, picture->samples);
    return true;
}

// Only those near the pose on the timeline are kept, and the first, to which playback returns.
static bool update_drapes(Look *look, const Frame *frame, Error *error) {
    const Drapes *drapes = frame->plan->scenery->drapes;
    const int *maps = frame->plan->pose.maps;
    for (int map = 1; map < drapes->count; map++)
        if (map < maps[0] - 1 || map > maps[1] + 1)
            texture_free(&look->drapes[map]);
    if (!is_draped(frame))
        return true;
    if (!look_load_drape(look, drapes, maps[0], error))
        return false;
    return look_load_drape(look, drapes, maps[1], error);
}

bool look_update(Look *look, const Frame *frame, Error *error) {
    update_scale(look, frame->view->mode);
    if (!update_drapes(look, frame, error) || !update_grain(look, frame, error))
        return false;
    if (!uses_light(frame->view))
        return true;
    return update_light(look, frame, error);
}

int look_grains(const Look *look, double depth_m) {
    return (depth_m < look->grain_reach_m) + (depth_m < look->grain_reach_m / FINE_SOONER);
}

static void define_mode(Defines *defines, Mode mode, bool is_on) {
    char name[32] = "MODE_";
    for (const char *letter = mode_names[mode]; *letter; letter++)
        text_append(name, sizeof name, "%c", text_upper(*letter));
    define(defines, name, is_on);
}

Defines look_defines(const Frame *frame) {
    const View *view = frame->view;
    Defines defines = {0};
    for (Mode mode = 0; mode < MODE_COUNT; mode++)
        define_mode(&defines, mode, mode == view->mode);
    define(&defines, "HAS_LIGHT_MAP", uses_light(view));
    define(&defines, "DRAPES",
           is_draped(frame) ? min_int(frame->plan->scenery->drapes->count, 2) : 0);
    define(&defines, "CONTOURS", view->contour_m > 0);
    define(&defines, "WIREFRAME", view->wireframe);
    return defines;
}

// Sets a scale and an offset from cells, counted from the eye's sample, to a texture whose first
// texel lies on the grid's first sample, and whose texels are `stride` cells apart.
static void set_fit(const Frame *frame, GLuint program, const char *name, Xy stride, Size texels) {
    Xy scale = {1 / (stride.x * texels.width), 1 / (stride.y * texels.height)};
    uniform_float4(program, name, scale.x, scale.y, frame->eye_col * scale.x + 0.5 / texels.width,
                   frame->eye_row * scale.y + 0.5 / texels.height);
}

static void bind_light(const Look *look, const Frame *frame, GLuint program) {
    const LightLayout *layout = &look->light.layout;
    Size upright = look->light_size;
    if (layout->is_transposed)
        upright = (Size){upright.height, upright.width};
    uniform_texture(program, "u_light", UNIT_LIGHT, look->light_texture);
    uniform_int(program, "u_light_is_transposed", layout->is_transposed);
    set_fit(frame, program, "u_light_fit", (Xy){light_stride(layout), light_stride(layout)},
            upright);
}

static void bind_grain(const Look *look, const Frame *frame, GLuint program) {
    const Grid *grid = &frame->terrain->grid;
    double cell_m = sqrt(grid->cell_x * grid->cell_z);
    double tile_m = GRAIN_CELLS * cell_m;
    Xy per_cell = {grid->cell_x / tile_m, grid->cell_z / tile_m};
    uniform_filtered(program, "u_grain", UNIT_GRAIN, look->grain,
                     mipmap_filter(frame->quality->is_cheap));
    uniform_float4(program, "u_grain_fit", per_cell.x, per_cell.y,
                   fmod(frame->eye_col * per_cell.x, 1), fmod(frame->eye_row * per_cell.y, 1));
    uniform_float2(program, "u_grain_fine",
                   round(FINE_REPEATS * clamp(cell_m / LARGE_CELL_M, 1, 8)), FINE_SOONER);
    uniform_float(program, "u_grain_reach", fmax(look->grain_reach_m, 1e-9));
}

static void bind_drapes(const Look *look, const Frame *frame, GLuint program) {
    static const char *const names[2][2] = {{"u_drape_a", "u_drape_a_fit"},
                                            {"u_drape_b", "u_drape_b_fit"}};
    const Drapes *drapes = frame->plan->scenery->drapes;
    for (int i = 0; i < 2; i++) {
        int which = drapes_index(drapes, frame->plan->pose.maps[i]);
        uniform_filtered(program, names[i][0], UNIT_DRAPES + i, look->drapes[which],
                         mipmap_filter(frame->quality->is_cheap));
        Size texels = {drapes->pictures[which].cols, drapes->pictures[which].rows};
        Affine to_grid = grid_from_resized(&frame->terrain->grid, texels.width, texels.height);
        set_fit(frame, program, names[i][1], affine_steps(&to_grid), texels);
    }
    uniform_float(program, "u_drape_blend",
                  frame->plan->pose.weights[1] / frame->view->exaggeration);
}

void look_bind(const Look *look, const Frame *frame, GLuint program) {
    const Terrain *terrain = frame->terrain;
    const View *view = frame->view;
    if (uses_light(view))
        bind_light(look, frame, program);
    if (is_draped(frame))
        bind_drapes(look, frame, program);
    bind_grain(look, frame, program);
    uniform_texture(program, "u_scale", UNIT_SCALE, look->scale);
    uniform_float(program, "u_range", view_range_m(view));
    uniform_float(program, "u_relief", fmax(terrain_relief_m(terrain), 1e-6) * view->exaggeration);
    uniform_float(program, "u_exaggeration", view->exaggeration);
    if (view->contour_m > 0)
        uniform_float2(program, "u_contours", 1 / (view->contour_m * view->exaggeration),
                       fmod(terrain->floor_m / view->contour_m, INDEX_CONTOUR));
}

void look_free(Look *look) {
    light_free(&look->light);
    glDeleteTextures(3, (GLuint[]){look->light_texture, look->grain, look->scale});
    glDeleteTextures(MAX_MAPS, look->drapes);
    *look = (Look){0};
}
