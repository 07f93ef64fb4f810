// Makes the grid from the common lattice: a box of it, with all of its samples or fewer.
#include "terrain/extent.h"
#include "terrain/loader.h"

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

static bool fail_to_crop(const Loader *loader, Affine to_map, Extent whole, Error *error) {
    Xy north_west = to_map.origin;
    Xy south_east = affine_apply(&to_map, whole.high);
    return fail_advising(error, advice(REMEDY_CROP_TOO_SMALL),
                         "%s: the box to keep holds fewer than 2 x 2 samples, as %s spans "
                         "%.10g,%.10g,%.10g,%.10g",
                         loader->inputs[0].name,
                         loader->count > 1 ? "the maps' common grid" : "the map", north_west.x,
                         south_east.y, south_east.x, north_west.y);
}

bool crop_is_in_world(const Loader *loader) {
    return has_crop(loader->options) && loader->inputs[0].source.georef.crs.kind == CRS_NONE;
}

static bool crop(const Loader *loader, Xy cell_m, Extent *extent, Error *error) {
    const double *box = loader->options->crop;
    const Georef *lattice = &loader->lattice.georef;
    if (!crop_is_in_world(loader)) {
        if (!crop_with(box, lattice->to_map, lattice_period(lattice), extent))
            return fail_to_crop(loader, lattice->to_map, *extent, error);
        return true;
    }
    Affine to_world = {.origin = {-cell_m.x * extent->high.x / 2, cell_m.y * extent->high.y / 2},
                       .per_col.x = cell_m.x,
                       .per_row.y = -cell_m.y};
    if (crop_with(box, to_world, 0, extent))
        return true;
    const Input *first = loader->inputs;
    if (!first->source.georef.is_placed ||
        !crop_with(box, lattice->to_map, lattice_period(lattice), extent))
        return fail_to_crop(loader, to_world, *extent, error);
    notices_advise(loader->notices, advice(REMEDY_CROP_COORDINATES),
                   "%s: has no CRS, but the box to keep fits only its own coordinates",
                   first->name);
    return true;
}

static void set_grid(Loader *loader, int cols, int rows, Affine grid_to_lattice) {
    Affine lattice_to_whole = {.per_col.x = 1.0 / (loader->lattice.cols - 1),
                               .per_row.y = 1.0 / (loader->lattice.rows - 1)};
    loader->grid_to_lattice = grid_to_lattice;
    loader->terrain->to_whole = affine_compose(&lattice_to_whole, &grid_to_lattice);
    loader->terrain->grid = (Grid){.cols = cols, .rows = rows};
}

bool crop_grid(Loader *loader, Xy cell_m, Error *error) {
    Extent extent = {.high = {loader->lattice.cols - 1, loader->lattice.rows - 1}};
    if (has_crop(loader->options) && !crop(loader, cell_m, &extent, error))
        return false;
    int cols = (int)(extent.high.x - extent.low.x) + 1;
    int rows = (int)(extent.high.y - extent.low.y) + 1;
    Grid grid = {.cols = cols, .rows = rows};
    if (loader->options->max_size > 0)
        grid = grid_shrunk_to(loader->options->max_size, cols, rows);
    if (max_int(grid.cols, grid.rows) > MAX_SIDE)
        return fail_advising(error, advice_about(REMEDY_REDUCE, "8192"),
                             "%s: %d x %d samples is past " SIDE_LIMIT, loader->inputs[0].name,
                             grid.cols, grid.rows);

    // Each sample stands for a cell around it. The new cells cover just what the old ones did,
    // which keeps areas and volumes.
    Xy step = {(double)cols / grid.cols, (double)rows / grid.rows};
    Affine grid_to_lattice = {
        .origin = {extent.low.x + (step.x - 1) / 2, extent.low.y + (step.y - 1) / 2},
        .per_col.x = step.x,
        .per_row.y = step.y};
    set_grid(loader, grid.cols, grid.rows, grid_to_lattice);
    loader->terrain->is_reduced = grid.cols < cols || grid.rows < rows;
    return true;
}

void crop_to_preview(Loader *loader, int side) {
    const Grid *full = &loader->terrain->grid;
    Grid coarse = grid_shrunk_to(side, full->cols, full->rows);
    Affine to_full = grid_from_resized(full, coarse.cols, coarse.rows);
    set_grid(loader, coarse.cols, coarse.rows, affine_compose(&loader->grid_to_lattice, &to_full));
    loader->terrain->is_preview = true;
}

Raster crop_raster(const Loader *loader) {
    const Grid *grid = &loader->terrain->grid;
    Raster raster = {.georef = loader->lattice.georef, .cols = grid->cols, .rows = grid->rows};
    raster.georef.to_map = affine_compose(&raster.georef.to_map, &loader->grid_to_lattice);
    return raster;
}
