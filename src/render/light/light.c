#include "render/light/light.h"

#include <string.h>

#include "base/memory.h"
#include "platform/threads.h"
#include "render/light/hollows.h"
#include "render/light/noise.h"
#include "render/light/shadow.h"
#include "terrain/whole.h"

enum { PLANE_SUN, PLANE_HOLLOW, PLANE_NOISE, PLANE_VOID, PLANE_COUNT };

static uint8_t *plane(const Light *light, size_t which) {
    return light->planes + which * grid_samples(&light->grid);
}

// A small map gets a finer light map than its own grid, for crisper shadows.
static int light_samples(int samples, int longer_side, int most_cells) {
    int cells = samples - 1, finer = clamp_int(most_cells / 2 / (longer_side - 1), 1, 4);
    return divide_up(cells * finer, divide_up(cells, most_cells)) + 1;
}

static Grid light_grid(const Grid *grid, int most_cells) {
    int longer = max_int(grid->cols, grid->rows);
    int cols = light_samples(grid->cols, longer, most_cells),
        rows = light_samples(grid->rows, longer, most_cells);
    return grid_resized(grid, cols, rows);
}

// From a texel's column and row to the terrain's.
static Affine texel_to_sample(const Light *light, const Grid *grid) {
    if (!light->is_transposed)
        return grid_from_resized(grid, light->grid.cols, light->grid.rows);
    Affine upright = grid_from_resized(grid, light->grid.rows, light->grid.cols);
    return (Affine){.per_col = upright.per_row, .per_row = upright.per_col};
}

static double wrap(double at) {
    return at - ((int)at - (int)at % GRAIN_SIDE);
}

// One copy of the tile over the whole map, and a finer one that stops short of the cells' size.
static uint8_t noise_at(const float *tile, const Grid *grid, Xy sample) {
    const double span = GRAIN_SIDE - 1, finest = 900;
    double per_m = span / grid_longer_side_m(grid),
           finer = min_double(max_int(grid->cols, grid->rows), finest) / span;
    double x = sample.x * grid->cell_x * per_m, y = sample.y * grid->cell_z * per_m;
    float value = bilinear(tile, GRAIN_SIDE, GRAIN_SIDE, x, y) +
                  bilinear(tile, GRAIN_SIDE, GRAIN_SIDE, wrap(y * finer), wrap(x * finer));
    return (uint8_t)clamp_float(128 + 100 * value, 0, 255);
}

typedef struct {
    Light *light;
    const Terrain *terrain;
    int maps[2];
    const float *noise;
} Job;

static void lay_out_row(void *context, int row) {
    const Job *job = context;
    const Light *light = job->light;
    Affine to_sample = texel_to_sample(light, &job->terrain->grid);
    uint8_t *noise = plane(light, PLANE_NOISE) + index_of(0, row, light->grid.cols),
            *voids = plane(light, PLANE_VOID) + index_of(0, row, light->grid.cols);
    for (int col = 0; col < light->grid.cols; col++) {
        Xy p = affine_apply(&to_sample, (Xy){col, row});
        noise[col] = noise_at(job->noise, &job->terrain->grid, p);
        voids[col] = terrain_is_void(job->terrain, (int)(p.x + 0.5), (int)(p.y + 0.5));
    }
}

static bool lay_out(Light *light, const Terrain *terrain, Grid grid, bool is_transposed,
                    Error *error) {
    size_t count = grid_samples(&grid);
    *light = (Light){.texels = allocate(count, sizeof(uint32_t), error),
                     .is_transposed = is_transposed,
                     .grid = grid,
                     .planes = allocate(count, PLANE_COUNT, error)};
    float *noise = noise_tile(3, error);
    bool ok = noise && light->texels && light->planes;
    if (ok)
        parallel_for(grid.rows, lay_out_row, &(Job){light, terrain, .noise = noise});
    free(noise);
    return ok;
}

enum { BLOCK = 32 }; // rows that are read together, so that a transposed read stays in the cache

static bool fill_layer(void *context, int index, Error *error) {
    const Job *job = context;
    const Grid *from = &job->terrain->grid, *to = &job->light->grid;
    LightLayer *layer = &job->light->layers[index];
    int map = job->maps[index];
    if (map < 0 || (layer->heights && layer->map == map))
        return true;
    if (!layer->heights)
        layer->heights = allocate(2 * grid_samples(to), sizeof(float), error);
    if (!layer->heights)
        return false;
    layer->hollows = layer->heights + grid_samples(to);
    Affine to_sample = texel_to_sample(job->light, from);
    for (int west = 0; west < to->cols; west += BLOCK)
        for (int row = 0; row < to->rows; row++)
            for (int col = west; col < min_int(west + BLOCK, to->cols); col++) {
                Xy p = affine_apply(&to_sample, (Xy){col, row});
                layer->heights[index_of(col, row, to->cols)] =
                    bilinear(job->terrain->heights[map], from->cols, from->rows, p.x, p.y) -
                    (float)job->terrain->floor_m;
            }
    int longer = max_int(to->cols, to->rows),
        finer = divide_up(longer, max_int(from->cols, from->rows));
    bool ok = hollows_measure(layer->heights, to, max_int(2 * finer, longer / 400), layer->hollows,
                              error);
    layer->map = ok ? map : -1;
    return ok;
}

// Neighbouring maps never share a layer, so stepping along the timeline replaces only one.
static LightLayer *layer_of(Light *light, int map) {
    return &light->layers[map % 2];
}

VECTORISED static void blend_row(const float *a, const float *b, const Pose *pose, int cols,
                                 float *restrict out) {
    float first = (float)pose->weights[0], second = (float)pose->weights[1];
    for (int col = 0; col < cols; col++)
        out[col] = a[col] * first + b[col] * second;
    out[-1] = out[0];
    out[cols] = out[cols - 1];
}

VECTORISED static void lower_voids(const float *heights, const uint8_t *voids, int cols,
                                   float depth, float *restrict out) {
    for (int col = 0; col < cols; col++)
        out[col] = heights[col] - (float)voids[col] * depth;
    out[-1] = out[0];
    out[cols] = out[cols - 1];
}

VECTORISED static void sun_to_bytes(const float *sun, int cols, uint8_t *restrict out) {
    for (int col = 0; col < cols; col++)
        out[col] = (uint8_t)(int)(255 * sun[col] + 0.5F);
}

VECTORISED static void hollows_to_bytes(const float *a, const float *b, const Pose *pose,
                                        size_t count, uint8_t *restrict out) {
    float first = (float)pose->weights[0], second = (float)pose->weights[1];
    for (size_t i = 0; i < count; i++) {
        float hollow = a[i] * first + b[i] * second;
        out[i] = (uint8_t)(int)(128 + 127 * hollow / (1 + fabsf(hollow)));
    }
}

VECTORISED static void interleave(const uint8_t *planes, size_t count, uint32_t *restrict texels) {
    const uint8_t *sun = planes + PLANE_SUN * count, *hollow = planes + PLANE_HOLLOW * count,
                  *noise = planes + PLANE_NOISE * count;
    for (size_t i = 0; i < count; i++)
        texels[i] = sun[i] | (uint32_t)hollow[i] << 8 | (uint32_t)noise[i] << 16;
}

// The way that the light travels, in columns and rows of the light map for each metre.
static Xy travel(const Grid *grid, double azimuth_deg, bool is_transposed) {
    Vec3 sun = vec3_from_angles(radians(azimuth_deg), 0);
    return is_transposed ? (Xy){-sun.z / grid->cell_x, -sun.x / grid->cell_z}
                         : (Xy){-sun.x / grid->cell_x, -sun.z / grid->cell_z};
}

static bool paint_sun(Light *light, const Terrain *terrain, Error *error) {
    const Pose *pose = &light->pose;
    const LightLayer *a = layer_of(light, pose->maps[0]), *b = layer_of(light, pose->maps[1]);
    float void_depth =
        (float)((terrain->top_m - terrain->lowest_m) * (pose->weights[0] + pose->weights[1]));
    Xy way = travel(&light->grid, light->sun_deg[0], light->is_transposed);
    int cols = light->grid.cols;
    size_t padded = (size_t)cols + 2;
    Sweep sweep;
    float *rows = allocate(3 * padded, sizeof *rows, error);
    bool ok = sweep_begin(&sweep, cols, light->grid.rows, way.x / way.y, 1 / fabs(way.y),
                          light->sun_deg[1], error) &&
              rows;
    for (int step = 0; ok && step < light->grid.rows; step++) {
        float *heights = rows + 1, *casting = terrain->voids ? heights + padded : heights,
              *sun = heights + 2 * padded;
        int row = way.y > 0 ? step : light->grid.rows - 1 - step;
        size_t at = index_of(0, row, cols);
        blend_row(a->heights + at, b->heights + at, pose, cols, heights);
        if (terrain->voids)
            lower_voids(heights, plane(light, PLANE_VOID) + at, cols, void_depth, casting);
        sweep_row(&sweep, row, heights, casting, sun);
        sun_to_bytes(sun, cols, plane(light, PLANE_SUN) + at);
    }
    sweep_free(&sweep);
    free(rows);
    return ok;
}

static bool paint_plane(void *context, int which, Error *error) {
    const Job *job = context;
    Light *light = job->light;
    if (which == PLANE_SUN)
        return paint_sun(light, job->terrain, error);
    hollows_to_bytes(layer_of(light, light->pose.maps[0])->hollows,
                     layer_of(light, light->pose.maps[1])->hollows, &light->pose,
                     grid_samples(&light->grid), plane(light, PLANE_HOLLOW));
    return true;
}

static bool same_pose(const Pose *a, const Pose *b) {
    return a->maps[0] == b->maps[0] && a->maps[1] == b->maps[1] && a->weights[0] == b->weights[0] &&
           a->weights[1] == b->weights[1];
}

bool light_update(Light *light, const Terrain *terrain, const View *view, int most_cells,
                  bool *changed, Error *error) {
    Pose pose = view_surface(view, terrain).pose;
    double sun_deg[2] = {view->sun_deg[0], view_has_shadows(view) ? view->sun_deg[1] : 90};
    *changed = light->most_cells != most_cells || !same_pose(&pose, &light->pose) ||
               sun_deg[0] != light->sun_deg[0] || sun_deg[1] != light->sun_deg[1];
    if (!*changed)
        return true;
    Grid grid = light_grid(&terrain->grid, most_cells);
    Xy way = travel(&grid, sun_deg[0], false);
    bool is_transposed = fabs(way.x) > fabs(way.y);
    if (is_transposed)
        grid = (Grid){grid.rows, grid.cols, grid.cell_z, grid.cell_x};
    Job job = {light, terrain, .maps = {-1, -1}};
    for (int i = 0; i < 2; i++)
        job.maps[pose.maps[i] % 2] = pose.maps[i];
    bool ok = true;
    if (light->most_cells != most_cells || light->is_transposed != is_transposed) {
        light_free(light);
        ok = lay_out(light, terrain, grid, is_transposed, error);
    }
    light->most_cells = most_cells;
    light->pose = pose;
    light->sun_deg[0] = sun_deg[0];
    light->sun_deg[1] = sun_deg[1];
    ok =
        ok && parallel_try(2, fill_layer, &job, error) && parallel_try(2, paint_plane, &job, error);
    if (ok)
        interleave(light->planes, grid_samples(&grid), light->texels);
    else
        light_free(light);
    return ok;
}

void light_free(Light *light) {
    free(light->texels);
    free(light->planes);
    free(light->layers[0].heights);
    free(light->layers[1].heights);
    memset(light, 0, sizeof *light);
}
