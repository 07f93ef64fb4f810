// Decides how large the cells are on the ground, and says when that is a guess.
#include "base/text.h"
#include "terrain/loader.h"

static bool is_stated(const Loader *loader) {
    return has_cell(loader->options) || loader->inputs[0].source.georef.has_cell;
}

bool cell_depends_on_heights(const Loader *loader) {
    if (is_stated(loader))
        return place_may_be_degrees(loader);
    return scale_stated_values(loader, 0) != VALUES_RELATIVE;
}

// The scale of the first map's coordinates, where a raster lies.
static GroundScale scale_at(const Loader *loader, Raster where) {
    const Source *first = &loader->inputs[0].source;
    if (!first->georef.is_placed)
        where = raster_of(first);
    else if (place_is_in_degrees(loader))
        where.georef.crs = crs_assumed_degrees();
    return geodesy_scale(&where);
}

static Xy on_the_ground(const Georef *georef, GroundScale scale) {
    Xy steps = affine_steps(&georef->to_map);
    return (Xy){steps.x * scale.metres_per_unit.x, steps.y * scale.metres_per_unit.y};
}

static Xy first_cell_m(const Loader *loader, GroundScale scale) {
    const Source *first = &loader->inputs[0].source;
    const double *given = loader->options->cell_m;
    if (given[0] > 0)
        return (Xy){given[0], given[1]};
    if (first->georef.has_cell)
        return on_the_ground(&first->georef, scale);
    if (loader->terrain->facts[0].is_relative || loader->relief_m == 0)
        return (Xy){1, 1};
    double chosen = loader->relief_m / DEFAULT_RELIEF / (max_int(first->cols, first->rows) - 1);
    return (Xy){chosen, chosen};
}

static Xy lattice_cell_m(const Loader *loader, Xy first_m) {
    return (Xy){first_m.x / loader->first_cell_in_lattice.x,
                first_m.y / loader->first_cell_in_lattice.y};
}

Xy cell_of_lattice(const Loader *loader, Raster where) {
    return lattice_cell_m(loader, first_cell_m(loader, scale_at(loader, where)));
}

// A cell that is given makes all cells alike, as it may be there to correct the CRS.
static bool place_grid(const Loader *loader, Raster grid, GroundScale scale, Error *error) {
    Terrain *terrain = loader->terrain;
    if (place_is_in_degrees(loader))
        grid.georef.crs = crs_assumed_degrees();
    terrain->georef = grid.georef;
    if (!crs_own(&terrain->georef.crs, error))
        return false;
    if (!scale.is_measured || has_cell(loader->options))
        return true;
    if (grid.georef.crs.kind == CRS_PROJECTED)
        notices_advise(loader->notices, advice(REMEDY_CELLS_AS_IN_GIS),
                       "%s: lengths and areas are measured on the ground, where a unit of %s spans "
                       "%.4g m in x and %.4g m in y at the centre",
                       loader->inputs[0].name, grid.georef.crs.name, scale.metres_per_unit.x,
                       scale.metres_per_unit.y);
    return geodesy_areas(&grid, &terrain->areas, error);
}

static void record_own_cell(const Loader *loader, int map) {
    MapFacts *facts = &loader->terrain->facts[map];
    Raster own = raster_of(&loader->inputs[map].source);
    own.georef.crs = place_crs_of(loader, map);
    text_append(facts->crs, sizeof facts->crs, "%s", own.georef.crs.name);
    if (own.georef.has_cell)
        facts->cell_m = on_the_ground(&own.georef, geodesy_scale(&own));
}

bool cell_settle(const Loader *loader, Raster raster, double *longer_side_m, Error *error) {
    Terrain *terrain = loader->terrain;
    const Input *first = loader->inputs;
    place_notice_degrees(loader);
    GroundScale scale = scale_at(loader, raster);
    Xy first_m = first_cell_m(loader, scale);
    terrain->cell_is_assumed = !is_stated(loader);
    if (terrain->cell_is_assumed && !terrain->facts[0].is_relative)
        notices_advise(loader->notices, advice(REMEDY_STATE_CELL),
                       "%s: gives no cell size, so %.4g m was chosen", first->name, first_m.x);

    Xy lattice_m = lattice_cell_m(loader, first_m);
    Grid *grid = &terrain->grid;
    grid->cell_x = lattice_m.x * loader->grid_to_lattice.per_col.x;
    grid->cell_z = lattice_m.y * loader->grid_to_lattice.per_row.y;
    if (!(fmin(grid->cell_x, grid->cell_z) > 1e-12 && fmax(grid->cell_x, grid->cell_z) < 1e12))
        return fail_advising(error, advice(REMEDY_IMPOSSIBLE_CELL),
                             "%s: its cells would be %g x %g m", first->name, grid->cell_x,
                             grid->cell_z);
    // Of the whole lattice, so that a crop does not change the heights of relative maps.
    *longer_side_m =
        fmax(lattice_m.x * (loader->lattice.cols - 1), lattice_m.y * (loader->lattice.rows - 1));

    for (int map = 0; map < loader->count; map++)
        record_own_cell(loader, map);
    if (!first->source.georef.is_placed)
        return true;
    return place_grid(loader, raster, scale, error);
}
