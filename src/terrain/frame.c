// Frames the grid on the base: a box of it, with all of its samples or fewer.
#include "terrain/extent.h"
#include "terrain/loading.h"

// Narrows the extent to the box to keep, whose coordinates `to_map` gives. False if too little
// would be left.
static bool crop_with(const double box[4], Affine to_map, double period, Extent *extent) {
    Affine from_map = affine_invert(&to_map);
    Extent wanted = {.low = affine_apply(&from_map, (Xy){box[0], box[3]}),
                     .high = affine_apply(&from_map, (Xy){box[2], box[1]})};
    Extent kept = extent_overlap(*extent, wanted, period);
    if (!extent_snap_inward(&kept))
        return false;
    *extent = kept;
    return true;
}

static bool fail_to_crop(const Loading *loading, Affine to_map, Extent whole, Error *error) {
    Xy north_west = to_map.origin;
    Xy south_east = affine_apply(&to_map, whole.high);
    return fail_advising(error, advice(REMEDY_CROP_TOO_SMALL),
                         "%s: the box to keep holds fewer than 2 x 2 samples, as the map spans "
                         "%.10g,%.10g,%.10g,%.10g",
                         loading->inputs[0].name, north_west.x, south_east.y, south_east.x,
                         north_west.y);
}

bool frame_crops_in_world(const Loading *loading) {
    return has_crop(loading->options) && loading->inputs[0].source.georef.crs.kind == CRS_NONE;
}

static bool crop(const Loading *loading, Xy cell_m, Extent *extent, Error *error) {
    const double *box = loading->options->crop;
    const Georef *base = &loading->base.georef;
    if (!frame_crops_in_world(loading)) {
        if (!crop_with(box, base->to_map, lattice_period(base), extent))
            return fail_to_crop(loading, base->to_map, *extent, error);
        return true;
    }
    Affine to_world = {.origin = {-cell_m.x * extent->high.x / 2, cell_m.y * extent->high.y / 2},
                       .per_col.x = cell_m.x,
                       .per_row.y = -cell_m.y};
    if (crop_with(box, to_world, 0, extent))
        return true;
    const Input *first = loading->inputs;
    if (!first->source.georef.is_placed ||
        !crop_with(box, base->to_map, lattice_period(base), extent))
        return fail_to_crop(loading, to_world, *extent, error);
    notices_advise(loading->notices, advice(REMEDY_CROP_COORDINATES),
                   "%s: has no CRS, but the box to keep fits only its own coordinates",
                   first->name);
    return true;
}

static void set_grid(Loading *loading, int cols, int rows, Affine grid_to_base) {
    Affine base_to_whole = {.per_col.x = 1.0 / (loading->base.cols - 1),
                            .per_row.y = 1.0 / (loading->base.rows - 1)};
    loading->grid_to_base = grid_to_base;
    loading->terrain->to_whole = affine_compose(&base_to_whole, &grid_to_base);
    loading->terrain->grid = (Grid){.cols = cols, .rows = rows};
}

// In the same proportions, with no more than so many samples a side.
static Grid shrunk_to(int side, int cols, int rows) {
    double share = fmin((double)side / max_int(cols, rows), 1);
    return (Grid){.cols = max_int((int)lround(cols * share), 2),
                  .rows = max_int((int)lround(rows * share), 2)};
}

bool frame_grid(Loading *loading, Xy cell_m, Error *error) {
    Extent extent = {.high = {loading->base.cols - 1, loading->base.rows - 1}};
    if (has_crop(loading->options) && !crop(loading, cell_m, &extent, error))
        return false;
    int cols = (int)(extent.high.x - extent.low.x) + 1;
    int rows = (int)(extent.high.y - extent.low.y) + 1;
    Grid grid = {.cols = cols, .rows = rows};
    if (loading->options->max_size > 0)
        grid = shrunk_to(loading->options->max_size, cols, rows);
    if (max_int(grid.cols, grid.rows) > MAX_SIDE)
        return fail_advising(error, advice_about(REMEDY_REDUCE, "8192"),
                             "%s: %d x %d samples is past the limit of 1,048,576 a side",
                             loading->inputs[0].name, grid.cols, grid.rows);

    // Each sample stands for a cell around it. The new cells cover just what the old ones did,
    // which keeps areas and volumes.
    Xy step = {(double)cols / grid.cols, (double)rows / grid.rows};
    Affine grid_to_base = {
        .origin = {extent.low.x + (step.x - 1) / 2, extent.low.y + (step.y - 1) / 2},
        .per_col.x = step.x,
        .per_row.y = step.y};
    set_grid(loading, grid.cols, grid.rows, grid_to_base);
    loading->terrain->is_reduced = grid.cols < cols || grid.rows < rows;
    return true;
}

void frame_preview(Loading *loading, int side) {
    const Grid *full = &loading->terrain->grid;
    Grid coarse = shrunk_to(side, full->cols, full->rows);
    Affine to_full = grid_from_resized(full, coarse.cols, coarse.rows);
    set_grid(loading, coarse.cols, coarse.rows, affine_compose(&loading->grid_to_base, &to_full));
    loading->terrain->is_preview = true;
}

Raster frame_raster(const Loading *loading) {
    const Grid *grid = &loading->terrain->grid;
    Raster raster = {.georef = loading->base.georef, .cols = grid->cols, .rows = grid->rows};
    raster.georef.to_map = affine_compose(&raster.georef.to_map, &loading->grid_to_base);
    return raster;
}
