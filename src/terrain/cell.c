// Decides how large the cells are on the ground, and says when that is a guess.
#include "base/text.h"
#include "terrain/loading.h"

static bool is_stated(const Loading *loading) {
    return loading->options->cell_m[0] > 0 || loading->inputs[0].source.georef.has_cell;
}

bool cell_hangs_on_heights(const Loading *loading) {
    if (is_stated(loading))
        return place_may_be_degrees(loading);
    return scale_stated_values(loading, 0) != VALUES_RELATIVE;
}

// The scale of the first map's coordinates, where a raster lies.
static GroundScale scale_at(const Loading *loading, Raster where) {
    const Source *first = &loading->inputs[0].source;
    if (!first->georef.is_placed)
        where = raster_of(first);
    else if (place_is_in_degrees(loading))
        where.georef.crs = crs_assumed_degrees();
    return geodesy_scale(&where);
}

static Xy on_the_ground(const Georef *georef, GroundScale scale) {
    Xy steps = affine_steps(&georef->to_map);
    return (Xy){steps.x * scale.metres_per_unit.x, steps.y * scale.metres_per_unit.y};
}

static Xy first_cell_m(const Loading *loading, GroundScale scale) {
    const Source *first = &loading->inputs[0].source;
    const double *given = loading->options->cell_m;
    if (given[0] > 0)
        return (Xy){given[0], given[1]};
    if (first->georef.has_cell)
        return on_the_ground(&first->georef, scale);
    if (loading->terrain->facts[0].is_relative || loading->relief_m == 0)
        return (Xy){1, 1};
    double chosen = loading->relief_m / DEFAULT_RELIEF / (max_int(first->cols, first->rows) - 1);
    return (Xy){chosen, chosen};
}

static Xy base_cell_m(const Loading *loading, Xy first_m) {
    return (Xy){first_m.x / loading->first_cell_in_base.x,
                first_m.y / loading->first_cell_in_base.y};
}

Xy cell_of_base(const Loading *loading, Raster where) {
    return base_cell_m(loading, first_cell_m(loading, scale_at(loading, where)));
}

// A cell that is given makes all cells alike, as it may be there to correct the CRS.
static bool place_grid(const Loading *loading, Raster grid, GroundScale scale, Error *error) {
    Terrain *terrain = loading->terrain;
    if (place_is_in_degrees(loading))
        grid.georef.crs = crs_assumed_degrees();
    terrain->georef = grid.georef;
    if (!crs_own(&terrain->georef.crs, error))
        return false;
    if (!scale.is_measured || loading->options->cell_m[0] > 0)
        return true;
    if (grid.georef.crs.kind == CRS_PROJECTED)
        notices_advise(loading->notices, advice(REMEDY_CELLS_AS_IN_GIS),
                       "%s: lengths and areas are measured on the ground, where a unit of %s spans "
                       "%.4g m in x and %.4g m in y at the centre",
                       loading->inputs[0].name, grid.georef.crs.name, scale.metres_per_unit.x,
                       scale.metres_per_unit.y);
    return geodesy_areas(&grid, &terrain->areas, error);
}

static void record_own_cell(const Loading *loading, int map) {
    MapFacts *facts = &loading->terrain->facts[map];
    Raster own = raster_of(&loading->inputs[map].source);
    own.georef.crs = place_crs_of(loading, map);
    text_append(facts->crs, sizeof facts->crs, "%s", own.georef.crs.name);
    if (own.georef.has_cell)
        facts->cell_m = on_the_ground(&own.georef, geodesy_scale(&own));
}

bool cell_settle(const Loading *loading, Raster raster, double *longer_side_m, Error *error) {
    Terrain *terrain = loading->terrain;
    const Input *first = loading->inputs;
    place_notice_degrees(loading);
    GroundScale scale = scale_at(loading, raster);
    Xy first_m = first_cell_m(loading, scale);
    terrain->cell_is_assumed = !is_stated(loading);
    if (terrain->cell_is_assumed && !terrain->facts[0].is_relative)
        notices_advise(loading->notices, advice(REMEDY_STATE_CELL),
                       "%s: gives no cell size, so %.4g m was chosen", first->name, first_m.x);

    Xy base_m = base_cell_m(loading, first_m);
    Grid *grid = &terrain->grid;
    grid->cell_x = base_m.x * loading->grid_to_base.per_col.x;
    grid->cell_z = base_m.y * loading->grid_to_base.per_row.y;
    if (!(fmin(grid->cell_x, grid->cell_z) > 1e-12 && fmax(grid->cell_x, grid->cell_z) < 1e12))
        return fail_advising(error, advice(REMEDY_IMPOSSIBLE_CELL),
                             "%s: its cells would be %g x %g m", first->name, grid->cell_x,
                             grid->cell_z);
    // Of the base, so that a crop does not change the heights of relative maps.
    *longer_side_m = fmax(base_m.x * (loading->base.cols - 1), base_m.y * (loading->base.rows - 1));

    for (int map = 0; map < loading->count; map++)
        record_own_cell(loading, map);
    if (!first->source.georef.is_placed)
        return true;
    return place_grid(loading, raster, scale, error);
}
