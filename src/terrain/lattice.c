// Chooses the lattice on which the maps meet.
#include "formats/crs.h"
#include "terrain/extent.h"
#include "terrain/loader.h"

// Cells whose areas differ by less than this share are as fine as each other.
static const double SAME_AREA = 1e-5;

// North up, in the first CRS that any map has, through the samples of the finest map in it. On a
// globe it counts longitude as the first map does.
static Georef finest_lattice(const Loader *loader) {
    Georef lattice = {.crs = place_common_crs(loader)};
    if (place_depends_on_degrees(loader) && place_is_in_degrees(loader))
        lattice.crs = crs_assumed_degrees();
    double first_x = NAN, finest_x = NAN;
    for (int map = 0; map < loader->count; map++) {
        const Source *source = &loader->inputs[map].source;
        const Georef *georef = &source->georef;
        if (!georef->is_placed || !crs_agree(&georef->crs, &lattice.crs))
            continue;
        Xy steps = affine_steps(&georef->to_map);
        if (georef->to_map.per_col.x == 0) // its columns run north
            steps = (Xy){steps.y, steps.x};
        double x = georef_centre(georef, source->cols, source->rows).x;
        if (!lattice.is_placed)
            first_x = x;
        else if (steps.x * steps.y >= fabs(affine_determinant(&lattice.to_map)) * (1 - SAME_AREA))
            continue;
        lattice.has_cell = lattice.is_placed = true;
        lattice.to_map =
            (Affine){.origin = georef->to_map.origin, .per_col.x = steps.x, .per_row.y = -steps.y};
        finest_x = x;
    }
    lattice.to_map.origin.x += turns_toward(finest_x, first_x, lattice.crs.period);
    return lattice;
}

static bool fail_to_overlap(const Input *input, Error *error) {
    return fail(error,
                "%s: does not overlap the maps before it; check that they show one place, and each "
                "file's CRS",
                input->name);
}

// The ground that the placed maps share, or with a union, that any covers. It is not yet snapped to
// samples, as a fine map may lie within one cell. `last` is the last of those maps.
static bool join_footprints(const Loader *loader, Extent *footprints, Extent *ground,
                            const Input **last, Error *error) {
    bool is_union = loader->options->extent == EXTENT_UNION;
    double period = lattice_period(&loader->lattice.georef);
    *ground = is_union ? NOWHERE : EVERYWHERE;
    for (int map = 0; map < loader->count; map++) {
        const Input *input = &loader->inputs[map];
        if (!input->source.georef.is_placed)
            continue;
        *last = input;
        if (!extent_of_map(&input->source, &loader->lattice.georef, &footprints[map], error) ||
            !place_in_common_crs(loader, input, error))
            return fail_in(error, input->name);
        bool may_hold_pole = footprints[map].low.x == -INFINITY;
        if (is_union)
            *ground = extent_union(*ground, footprints[map], period);
        else if (!may_hold_pole)
            *ground = extent_overlap(*ground, footprints[map], period);
        if (extent_is_empty(*ground) || extent_is_empty(footprints[map]))
            return fail_to_overlap(input, error);
    }
    return true;
}

// Raises `parts` to how many times finer than the lattice a map in another CRS is, on some ground.
static bool fit_foreign_map(const Source *source, const Georef *georef, Extent ground, Xy *parts,
                            Error *error) {
    Mapping mapping;
    Xy steps;
    bool ok = mapping_open(&mapping, source, &(Lattice){.georef = *georef}, error);
    if (ok)
        ok = mapping_steps(&mapping, ground, &steps, error);
    mapping_close(&mapping);
    if (!ok)
        return false;
    *parts = (Xy){fmax(parts->x, round(steps.x)), fmax(parts->y, round(steps.y))};
    return true;
}

// Cuts each cell into whole parts, so that the maps in the lattice's own CRS keep their samples.
static bool refine_for_foreign_maps(Loader *loader, const Extent *footprints, Extent *ground,
                                    Error *error) {
    Georef *lattice = &loader->lattice.georef;
    Xy parts = {1, 1};
    for (int map = 0; map < loader->count; map++) {
        const Input *input = &loader->inputs[map];
        const Georef *own = &input->source.georef;
        if (!own->is_placed || crs_agree(&own->crs, &lattice->crs))
            continue;
        Extent covered = extent_overlap(*ground, footprints[map], lattice_period(lattice));
        if (extent_is_empty(covered))
            covered = *ground;
        if (!fit_foreign_map(&input->source, lattice, covered, &parts, error))
            return fail_in(error, input->name);
    }
    lattice->to_map.per_col.x /= parts.x;
    lattice->to_map.per_row.y /= parts.y;
    ground->low = (Xy){ground->low.x * parts.x, ground->low.y * parts.y};
    ground->high = (Xy){ground->high.x * parts.x, ground->high.y * parts.y};
    return true;
}

static bool bound_lattice(Loader *loader, Error *error) {
    Extent footprints[MAX_MAPS];
    Extent ground;
    const Input *last = loader->inputs;
    if (!join_footprints(loader, footprints, &ground, &last, error))
        return false;
    if (!refine_for_foreign_maps(loader, footprints, &ground, error))
        return false;
    if (!extent_snap_inward(&ground))
        return fail_to_overlap(last, error);
    double cols = ground.high.x - ground.low.x + 1;
    double rows = ground.high.y - ground.low.y + 1;
    if (!(fmax(cols, rows) < 2e9))
        return fail(error, "%s: the common grid is far past " SIDE_LIMIT "; check the cell sizes",
                    loader->inputs[0].name);
    Raster *lattice = &loader->lattice;
    lattice->georef.to_map.origin = affine_apply(&lattice->georef.to_map, ground.low);
    lattice->cols = (int)cols;
    lattice->rows = (int)rows;
    return true;
}

// Gives the lattice another number of samples between the same corners.
static void resize(Raster *lattice, int cols, int rows) {
    if (lattice->georef.is_placed) {
        lattice->georef.to_map.per_col.x *= (lattice->cols - 1.0) / (cols - 1);
        lattice->georef.to_map.per_row.y *= (lattice->rows - 1.0) / (rows - 1);
    }
    lattice->cols = cols;
    lattice->rows = rows;
}

static void stretch_unplaced_maps(Loader *loader) {
    Raster *lattice = &loader->lattice;
    for (int map = 0; map < loader->count; map++) {
        const Source *source = &loader->inputs[map].source;
        bool has_more = area_of(source->cols, source->rows) > area_of(lattice->cols, lattice->rows);
        if (!source->georef.is_placed && has_more)
            resize(lattice, source->cols, source->rows);
    }
    for (int map = 0; map < loader->count; map++) {
        const Source *source = &loader->inputs[map].source;
        bool fits = !lattice->georef.is_placed && source->cols == lattice->cols &&
                    source->rows == lattice->rows;
        if (!source->georef.is_placed && !fits)
            notices_advise(
                loader->notices, advice(REMEDY_SET_EXTENT),
                "%s: its %d x %d samples are stretched corner to corner over the common %d x %d",
                loader->inputs[map].name, source->cols, source->rows, lattice->cols, lattice->rows);
    }
}

static Xy cell_in_lattice(const Source *source, const Raster *lattice) {
    if (!source->georef.is_placed)
        return (Xy){(lattice->cols - 1.0) / (source->cols - 1),
                    (lattice->rows - 1.0) / (source->rows - 1)};
    Xy own = affine_steps(&source->georef.to_map);
    Xy common = affine_steps(&lattice->georef.to_map);
    return (Xy){own.x / common.x, own.y / common.y};
}

bool lattice_choose(Loader *loader, Error *error) {
    loader->lattice = (Raster){.georef = finest_lattice(loader)};
    if (loader->lattice.georef.is_placed && !bound_lattice(loader, error))
        return false;
    stretch_unplaced_maps(loader);
    loader->first_cell_in_lattice = cell_in_lattice(&loader->inputs[0].source, &loader->lattice);
    return true;
}
