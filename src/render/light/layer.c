#include "render/light/layer.h"

#include "base/memory.h"
#include "platform/system.h"
#include "render/light/occlusion.h"

// A plane is transposed in squares of this side, which stay in the cache.
enum { TURNED_SIDE = 32 };

LightLayout light_layout(const Grid *grid, int most_cells, int most_finer) {
    int longer = max_int(grid->cols, grid->rows);
    LightLayout layout = {.finer = clamp_int(most_cells / 2 / (longer - 1), 1, most_finer)};
    while (level_samples(longer, layout.level) - 1 > most_cells)
        layout.level++;
    Region samples = level_region(grid, layout.level);
    layout.grid = (Grid){.cols = (samples.cols - 1) * layout.finer + 1,
                         .rows = (samples.rows - 1) * layout.finer + 1,
                         .cell_x = grid->cell_x * light_stride(&layout),
                         .cell_z = grid->cell_z * light_stride(&layout)};
    return layout;
}

static bool has_nan(const float *values, size_t count) {
    int found = 0;
    for (size_t i = 0; i < count; i++)
        found |= isnan(values[i]);
    return found;
}

// Pull-push, after Gortler and others 1996: each NaN is filled from a half-size copy that was
// filled the same way. The filler continues the ground smoothly, so a rim looks neither hollow nor
// raised.
bool light_fill_voids(float *values, int cols, int rows, Error *error) {
    if (!has_nan(values, area_of(cols, rows)))
        return true;
    if (cols == 1 && rows == 1) {
        *values = 0; // no sample of this level is ground
        return true;
    }
    int half_cols = divide_up(cols, 2), half_rows = divide_up(rows, 2);
    float *half = allocate(area_of(half_cols, half_rows), sizeof *half, error);
    if (!half)
        return false;
    for (int row = 0; row < half_rows; row++)
        halve_rows(values + index_of(0, 2 * row, cols),
                   values + index_of(0, min_int(2 * row + 1, rows - 1), cols), cols, half_cols,
                   half + index_of(0, row, half_cols));
    if (!light_fill_voids(half, half_cols, half_rows, error)) {
        free(half);
        return false;
    }
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++) {
            float *value = &values[index_of(col, row, cols)];
            if (isnan(*value))
                *value = bilinear(half, half_cols, half_rows, col / 2.0 - 0.25, row / 2.0 - 0.25);
        }
    free(half);
    return true;
}

static bool mark_voids(LightLayer *layer, const LightLayout *layout, const float *samples, int cols,
                       Error *error) {
    layer->voids = allocate_large(grid_samples(&layout->grid), 1, error);
    if (!layer->voids)
        return false;
    int finer = layout->finer;
    for (int row = 0; row < layout->grid.rows; row++)
        for (int col = 0; col < layout->grid.cols; col++) {
            size_t nearest = index_of((col + finer / 2) / finer, (row + finer / 2) / finer, cols);
            layer->voids[index_of(col, row, layout->grid.cols)] = (bool)isnan(samples[nearest]);
        }
    return true;
}

static void spread_heights(float *heights, const LightLayout *layout, const float *samples,
                           Region level, float floor) {
    const Grid *grid = &layout->grid;
    if (layout->finer == 1) {
        for (size_t i = 0; i < grid_samples(grid); i++)
            heights[i] = samples[i] - floor;
        return;
    }
    double step = 1.0 / layout->finer;
    for (int row = 0; row < grid->rows; row++)
        for (int col = 0; col < grid->cols; col++)
            *heights++ = bilinear(samples, level.cols, level.rows, col * step, row * step) - floor;
}

// `samples` has room for the level.
static bool read_heights(LightLayer *layer, const LightLayout *layout, const Pyramid *pyramid,
                         float *samples, Error *error) {
    const Terrain *terrain = pyramid->terrain;
    Region level = level_region(&terrain->grid, layout->level);
    if (!pyramid_read_level(pyramid, layer->map, layout->level, samples, error))
        return false;
    if (has_nan(samples, area_of(level.cols, level.rows)) &&
        !mark_voids(layer, layout, samples, level.cols, error))
        return false;
    if (!light_fill_voids(samples, level.cols, level.rows, error))
        return false;
    layer->heights = allocate_large(grid_samples(&layout->grid), sizeof(float), error);
    if (!layer->heights)
        return false;
    spread_heights(layer->heights, layout, samples, level,
                   (float)(terrain->floor_m - terrain->base_m));
    return true;
}

// Half the bytes, for what is read in every frame. `exact` has room for the plane.
static bool measure_occlusion(LightLayer *layer, const LightLayout *layout, float *exact,
                              Error *error) {
    if (!occlusion_measure(layer->heights, &layout->grid, layout->finer, exact, error))
        return false;
    size_t count = grid_samples(&layout->grid);
    layer->occlusion = allocate_large(count, sizeof *layer->occlusion, error);
    if (!layer->occlusion)
        return false;
    float most = 1e-20F;
    for (size_t i = 0; i < count; i++)
        most = max_float(fabsf(exact[i]), most);
    layer->occlusion_unit = most / INT16_MAX;
    for (size_t i = 0; i < count; i++)
        layer->occlusion[i] = (int16_t)(exact[i] / most * INT16_MAX);
    return true;
}

bool light_layer_make(LightLayer *layer, const LightLayout *layout, const Pyramid *pyramid, int map,
                      Error *error) {
    *layer = (LightLayer){.map = map};
    float *scratch = allocate_large(grid_samples(&layout->grid), sizeof *scratch, error);
    if (!scratch)
        return false;
    bool ok = read_heights(layer, layout, pyramid, scratch, error);
    if (ok)
        ok = measure_occlusion(layer, layout, scratch, error);
    free(scratch);
    return ok;
}

static inline void transpose(const char *in, char *out, int cols, int rows, size_t item_size) {
    for (int west = 0; west < cols; west += TURNED_SIDE)
        for (int north = 0; north < rows; north += TURNED_SIDE)
            for (int col = west; col < min_int(west + TURNED_SIDE, cols); col++)
                for (int row = north; row < min_int(north + TURNED_SIDE, rows); row++)
                    memcpy(out + index_of(row, col, rows) * item_size,
                           in + index_of(col, row, cols) * item_size, item_size);
}

bool light_turn_plane(void *plane_address, size_t item_size, const LightLayout *layout,
                      bool is_transposed, Error *error) {
    char *plane, *turned = allocate_large(grid_samples(&layout->grid), item_size, error);
    if (!turned)
        return false;
    memcpy(&plane, plane_address, sizeof plane);
    int cols = is_transposed ? layout->grid.rows : layout->grid.cols;
    int rows = is_transposed ? layout->grid.cols : layout->grid.rows;
    if (item_size == 4) // with the size a constant, each copy is one move
        transpose(plane, turned, cols, rows, 4);
    else if (item_size == 2)
        transpose(plane, turned, cols, rows, 2);
    else
        transpose(plane, turned, cols, rows, 1);
    free(plane);
    memcpy(plane_address, &turned, sizeof turned);
    return true;
}

bool light_layer_turn(LightLayer *layer, const LightLayout *layout, bool is_transposed,
                      Error *error) {
    bool was_transposed = layer->is_transposed;
    if (was_transposed == is_transposed)
        return true;
    layer->is_transposed = is_transposed;
    if (!light_turn_plane(&layer->heights, sizeof(float), layout, was_transposed, error))
        return false;
    if (!light_turn_plane(&layer->occlusion, sizeof(int16_t), layout, was_transposed, error))
        return false;
    return !layer->voids || light_turn_plane(&layer->voids, 1, layout, was_transposed, error);
}

void light_layer_free(LightLayer *layer) {
    free(layer->heights);
    free(layer->occlusion);
    free(layer->voids);
    *layer = (LightLayer){0};
}
