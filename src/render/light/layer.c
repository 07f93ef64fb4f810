#include "render/light/layer.h"

#include "base/memory.h"
#include "platform/system.h"
#include "render/light/occlusion.h"

// Columns that are read together, so that a transposed read stays in the cache.
enum { STRIP_COLS = 32 };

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

LightLayout light_layout_transposed(LightLayout upright) {
    Grid grid = upright.grid;
    upright.is_transposed = true;
    upright.grid =
        (Grid){.cols = grid.rows, .rows = grid.cols, .cell_x = grid.cell_z, .cell_z = grid.cell_x};
    return upright;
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

// Where a texel lies among the samples of the level.
static Xy sample_under(const LightLayout *layout, int col, int row) {
    Xy at = {(double)col / layout->finer, (double)row / layout->finer};
    return layout->is_transposed ? (Xy){at.y, at.x} : at;
}

static void mark_voids(const LightLayer *layer, const LightLayout *layout, const float *samples,
                       int cols) {
    for (int row = 0; row < layout->grid.rows; row++)
        for (int col = 0; col < layout->grid.cols; col++) {
            Xy at = sample_under(layout, col, row);
            float nearest = samples[index_of((int)(at.x + 0.5), (int)(at.y + 0.5), cols)];
            layer->voids[index_of(col, row, layout->grid.cols)] = (bool)isnan(nearest);
        }
}

static void spread_heights(const LightLayer *layer, const LightLayout *layout, const float *samples,
                           Region level, float floor) {
    const Grid *grid = &layout->grid;
    size_t per_col = layout->is_transposed ? (size_t)level.cols : 1;
    size_t per_row = layout->is_transposed ? 1 : (size_t)level.cols;
    for (int west = 0; west < grid->cols; west += STRIP_COLS)
        for (int row = 0; row < grid->rows; row++)
            for (int col = west; col < min_int(west + STRIP_COLS, grid->cols); col++) {
                float *height = &layer->heights[index_of(col, row, grid->cols)];
                if (layout->finer == 1) {
                    *height = samples[(size_t)col * per_col + (size_t)row * per_row] - floor;
                } else {
                    Xy at = sample_under(layout, col, row);
                    *height = bilinear(samples, level.cols, level.rows, at.x, at.y) - floor;
                }
            }
}

static bool allocate_planes(LightLayer *layer, size_t count, Error *error) {
    layer->heights = allocate_large(count, 2 * sizeof(float) + 1, error);
    if (!layer->heights)
        return false;
    layer->occlusion = layer->heights + count;
    layer->voids = (uint8_t *)(layer->occlusion + count);
    return true;
}

bool light_layer_fill(LightLayer *layer, const LightLayout *layout, const Pyramid *pyramid, int map,
                      Error *error) {
    if (layer->is_filled && layer->map == map)
        return true;
    layer->is_filled = false;
    layer->map = map;
    if (!layer->heights && !allocate_planes(layer, grid_samples(&layout->grid), error))
        return false;

    // The level's samples borrow the plane that is worked out last.
    const Terrain *terrain = pyramid->terrain;
    Region level = level_region(&terrain->grid, layout->level);
    float *samples = layer->occlusion;
    if (!pyramid_read_level(pyramid, map, layout->level, samples, error))
        return false;
    bool had_voids = layer->has_voids;
    layer->has_voids = has_nan(samples, area_of(level.cols, level.rows));
    if (layer->has_voids || had_voids)
        mark_voids(layer, layout, samples, level.cols);
    if (!light_fill_voids(samples, level.cols, level.rows, error))
        return false;
    spread_heights(layer, layout, samples, level, (float)(terrain->floor_m - terrain->base_m));

    int longer = max_int(layout->grid.cols, layout->grid.rows);
    int finest = max_int(2 * layout->finer, longer / 400);
    layer->is_filled =
        occlusion_measure(layer->heights, &layout->grid, finest, layer->occlusion, error);
    return layer->is_filled;
}

void light_layer_free(LightLayer *layer) {
    free(layer->heights);
    *layer = (LightLayer){0};
}
