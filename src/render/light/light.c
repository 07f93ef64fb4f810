#include "render/light/light.h"

#include "base/memory.h"
#include "platform/system.h"
#include "platform/threads.h"
#include "render/light/noise.h"
#include "render/light/shadow.h"

enum { PLANE_SUN, PLANE_OCCLUSION, PLANE_NOISE, PLANE_COUNT };
enum { MOVING_PLANES = 2 }; // the noise is painted once
enum { MOST_FINER = 4, NOISE_SIDE = 256 };

typedef struct {
    Light *light;
    const Pyramid *pyramid;
    const float *noise; // a tile of it, while the noise plane is painted
} Painting;

static uint8_t *plane(const Light *light, size_t which) {
    return light->planes + which * grid_samples(&light->layout.grid);
}

// Neighbouring maps never share a layer, so stepping along the timeline replaces only one.
static LightLayer *posed_layer(Light *light, int which) {
    return &light->layers[light->pose.maps[which] % 2];
}

static double wrap(double at) {
    return at - ((int)at - (int)at % NOISE_SIDE);
}

// One copy of the tile over the whole map, and a finer one that stops short of the cells' size.
static void paint_noise_row(void *context, int row) {
    const Painting *painting = context;
    const LightLayout *layout = &painting->light->layout;
    const Grid *grid = &painting->pyramid->terrain->grid;
    const double span = NOISE_SIDE - 1, finest = 900;
    double per_m = span / grid_longer_side_m(grid);
    double repeats = min_double(max_int(grid->cols, grid->rows), finest) / span;
    uint8_t *out = plane(painting->light, PLANE_NOISE) + index_of(0, row, layout->grid.cols);
    for (int col = 0; col < layout->grid.cols; col++) {
        Xy at = {col * layout->grid.cell_x * per_m, row * layout->grid.cell_z * per_m};
        if (layout->is_transposed)
            at = (Xy){at.y, at.x};
        float coarse = bilinear(painting->noise, NOISE_SIDE, NOISE_SIDE, at.x, at.y);
        float fine = bilinear(painting->noise, NOISE_SIDE, NOISE_SIDE, wrap(at.y * repeats),
                              wrap(at.x * repeats));
        out[col] = (uint8_t)clamp_float(LIGHT_MAP_ZERO + 100 * (coarse + fine), 0, 255);
    }
}

static bool lay_out(Light *light, const Pyramid *pyramid, LightLayout layout, Error *error) {
    light_free(light);
    size_t count = grid_samples(&layout.grid);
    light->layout = layout;
    light->texels = allocate_large(count, sizeof *light->texels, error);
    light->planes = allocate_large(count, PLANE_COUNT, error);
    if (!light->texels || !light->planes)
        return false;
    float *noise = noise_tile(
        (NoiseKind){.seed = 3, .side = NOISE_SIDE, .fewest = 8, .weight = 0.22F, .gain = 0.88F},
        error);
    if (!noise)
        return false;
    parallel_for(layout.grid.rows, paint_noise_row,
                 &(Painting){.light = light, .pyramid = pyramid, .noise = noise});
    free(noise);
    return true;
}

static bool fill_layer(void *context, int which, Error *error) {
    const Painting *painting = context;
    Light *light = painting->light;
    return light_layer_fill(posed_layer(light, which), &light->layout, painting->pyramid,
                            light->pose.maps[which], error);
}

// This and the next give a row as sweep_row wants it, with its ends repeated.
VECTORISED static void blend_row(const float *a, const float *b, const Pose *pose, int cols,
                                 float water_m, float *restrict out) {
    float first = (float)pose->weights[0], second = (float)pose->weights[1];
    for (int col = 0; col < cols; col++)
        out[col] = max_float(a[col] * first + b[col] * second, water_m);
    out[-1] = out[0];
    out[cols] = out[cols - 1];
}

VECTORISED static void lower_voids(const float *heights, const uint8_t *a, const uint8_t *b,
                                   int cols, float depth, float *restrict out) {
    for (int col = 0; col < cols; col++)
        out[col] = heights[col] - (float)(a[col] | b[col]) * depth;
    out[-1] = out[0];
    out[cols] = out[cols - 1];
}

VECTORISED static void sun_to_bytes(const float *sun, int cols, uint8_t *restrict out) {
    for (int col = 0; col < cols; col++)
        out[col] = (uint8_t)(int)(255 * sun[col] + 0.5F);
}

VECTORISED static void occlusion_to_bytes(const float *a, const float *b, const Pose *pose,
                                          size_t count, uint8_t *restrict out) {
    float first = (float)pose->weights[0], second = (float)pose->weights[1];
    for (size_t i = 0; i < count; i++) {
        float occlusion = a[i] * first + b[i] * second;
        out[i] = (uint8_t)(int)(LIGHT_MAP_ZERO + 127 * occlusion / (1 + fabsf(occlusion)));
    }
}

VECTORISED static void interleave(const Light *light, uint32_t *restrict texels) {
    const uint8_t *sun = plane(light, PLANE_SUN);
    const uint8_t *occlusion = plane(light, PLANE_OCCLUSION);
    const uint8_t *noise = plane(light, PLANE_NOISE);
    size_t count = grid_samples(&light->layout.grid);
    for (size_t i = 0; i < count; i++)
        texels[i] = sun[i] | (uint32_t)occlusion[i] << 8 | (uint32_t)noise[i] << 16;
}

// The way that the light travels, in columns and rows of the light map for each metre.
static Xy travel(const LightLayout *layout, double azimuth_deg) {
    Vec3 sun = vec3_from_angles(radians(azimuth_deg), 0);
    Xy way = layout->is_transposed ? (Xy){-sun.z, -sun.x} : (Xy){-sun.x, -sun.z};
    return (Xy){way.x / layout->grid.cell_x, way.y / layout->grid.cell_z};
}

// `scratch` has room for three rows, each with a value more at both ends.
static void sweep_rows(Light *light, const Terrain *terrain, Sweep *sweep, bool is_southward,
                       float *scratch) {
    const Pose *pose = &light->pose;
    const LightLayer *a = posed_layer(light, 0), *b = posed_layer(light, 1);
    int cols = light->layout.grid.cols, rows = light->layout.grid.rows;
    bool has_voids = a->has_voids || b->has_voids;
    double void_depth_m =
        (terrain->top_m - terrain->lowest_m) * (pose->weights[0] + pose->weights[1]);
    float *heights = scratch + 1;
    float *lowered = heights + cols + 2;
    float *sun = lowered + cols + 2;
    for (int step = 0; step < rows; step++) {
        int row = is_southward ? step : rows - 1 - step;
        size_t at = index_of(0, row, cols);
        blend_row(a->heights + at, b->heights + at, pose, cols, light->water_m, heights);
        if (has_voids)
            lower_voids(heights, a->voids + at, b->voids + at, cols, (float)void_depth_m, lowered);
        sweep_row(sweep, row, heights, has_voids ? lowered : heights, sun);
        sun_to_bytes(sun, cols, plane(light, PLANE_SUN) + at);
    }
}

static bool paint_sun(Light *light, const Terrain *terrain, Error *error) {
    const Grid *grid = &light->layout.grid;
    Xy way = travel(&light->layout, light->sun_deg[0]);
    float *scratch = allocate(3 * ((size_t)grid->cols + 2), sizeof *scratch, error);
    if (!scratch)
        return false;
    Sweep sweep;
    bool ok = sweep_begin(&sweep, grid->cols, grid->rows, way.x / way.y, 1 / fabs(way.y),
                          light->sun_deg[1], error);
    if (ok)
        sweep_rows(light, terrain, &sweep, way.y > 0, scratch);
    sweep_free(&sweep);
    free(scratch);
    return ok;
}

static bool paint_plane(void *context, int which, Error *error) {
    const Painting *painting = context;
    Light *light = painting->light;
    if (which == PLANE_SUN)
        return paint_sun(light, painting->pyramid->terrain, error);
    occlusion_to_bytes(posed_layer(light, 0)->occlusion, posed_layer(light, 1)->occlusion,
                       &light->pose, grid_samples(&light->layout.grid),
                       plane(light, PLANE_OCCLUSION));
    return true;
}

static bool paint(Light *light, const Pyramid *pyramid, Error *error) {
    Painting painting = {.light = light, .pyramid = pyramid};
    int layer_count = light->pose.maps[0] == light->pose.maps[1] ? 1 : 2;
    if (!parallel_try(layer_count, fill_layer, &painting, error))
        return false;
    if (!parallel_try(MOVING_PLANES, paint_plane, &painting, error))
        return false;
    interleave(light, light->texels);
    return true;
}

static bool same_layout(const LightLayout *a, const LightLayout *b) {
    return a->level == b->level && a->finer == b->finer && a->is_transposed == b->is_transposed;
}

bool light_update(Light *light, const Pyramid *pyramid, const View *view, int most_cells,
                  bool *has_changed, Error *error) {
    Pose pose = view_surface(view, pyramid->terrain).pose;
    double azimuth_deg = view->sun_deg[0];
    double elevation_deg = view_has_shadows(view) ? view->sun_deg[1] : 90;
    float water_m = -INFINITY;
    if (view_has_water(view))
        water_m = (float)((view->water_m - pyramid->terrain->floor_m) * view->exaggeration);
    LightLayout layout = light_layout(&pyramid->terrain->grid, most_cells, MOST_FINER);
    Xy way = travel(&layout, azimuth_deg);
    if (fabs(way.x) > fabs(way.y))
        layout = light_layout_transposed(layout);
    bool is_laid_out = same_layout(&layout, &light->layout);
    *has_changed = !is_laid_out || !pose_same(&pose, &light->pose) || water_m != light->water_m ||
                   azimuth_deg != light->sun_deg[0] || elevation_deg != light->sun_deg[1];
    if (!*has_changed)
        return true;
    if (!is_laid_out && !lay_out(light, pyramid, layout, error)) {
        light_free(light);
        return false;
    }
    light->pose = pose;
    light->water_m = water_m;
    light->sun_deg[0] = azimuth_deg;
    light->sun_deg[1] = elevation_deg;
    if (paint(light, pyramid, error))
        return true;
    light_free(light);
    return false;
}

float light_height(const Light *light, int col, int row) {
    const Grid *grid = &light->layout.grid;
    int x = light->layout.is_transposed ? row : col, y = light->layout.is_transposed ? col : row;
    size_t at = index_of(min_int(x, grid->cols - 1), min_int(y, grid->rows - 1), grid->cols);
    float height = 0;
    for (int i = 0; i < 2; i++) {
        const LightLayer *layer = &light->layers[light->pose.maps[i] % 2];
        if (layer->has_voids && layer->voids[at])
            return NAN;
        height += layer->heights[at] * (float)light->pose.weights[i];
    }
    return height;
}

void light_free(Light *light) {
    free(light->texels);
    free(light->planes);
    for (int i = 0; i < COUNT_OF(light->layers); i++)
        light_layer_free(&light->layers[i]);
    *light = (Light){0};
}
