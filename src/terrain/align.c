// Chooses the common grid.
#include <stdlib.h>

#include "formats/crs.h"
#include "platform/system.h"
#include "terrain/loading.h"

enum { EDGE_POINTS = 33 };

// In samples: what rounding may cost a coordinate that was meant to be on the lattice.
static const double SLACK = 1e-5;

// In the columns and rows of a lattice.
typedef struct {
    Xy low, high;
} Extent;

static const Extent EVERYWHERE = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};

static Extent intersect(Extent a, Extent b) {
    return (Extent){{fmax(a.low.x, b.low.x), fmax(a.low.y, b.low.y)},
                    {fmin(a.high.x, b.high.x), fmin(a.high.y, b.high.y)}};
}

// The whole samples inside. False if they are fewer than 2 x 2.
static bool snap_inward(Extent *extent) {
    *extent = (Extent){{ceil(extent->low.x - SLACK), ceil(extent->low.y - SLACK)},
                       {floor(extent->high.x + SLACK), floor(extent->high.y + SLACK)}};
    return extent->high.x > extent->low.x && extent->high.y > extent->low.y;
}

// The columns in one turn round the globe, or 0.
static double period_of(const Georef *lattice) {
    return lattice->crs.period / lattice->to_map.per_col.x;
}

static double middle_col(Extent extent) {
    return (extent.low.x + extent.high.x) / 2;
}

static Extent shifted(Extent extent, double cols) {
    extent.low.x += cols;
    extent.high.x += cols;
    return extent;
}

// The bounds of what lies in `other` too, on this or the next turn round the globe either way.
static Extent shared_part(Extent own, Extent other, double period) {
    Extent bounds = intersect(own, other);
    bounds.low.x = INFINITY;
    bounds.high.x = -INFINITY;
    for (int turn = -1; turn <= 1; turn++) {
        Extent piece = intersect(own, shifted(other, turn * period));
        if (piece.low.x > piece.high.x)
            continue;
        bounds.low.x = fmin(bounds.low.x, piece.low.x);
        bounds.high.x = fmax(bounds.high.x, piece.high.x);
    }
    return bounds;
}

// On a globe two extents can meet at both ends. Seen from one of them the pieces may be joined, as
// when a survey crosses the edge of a world map; if not, the ground between them is void.
static Extent intersect_on_globe(Extent a, Extent b, double period) {
    if (period == 0 || isinf(a.low.x) || isinf(b.low.x))
        return intersect(a, b);
    b = shifted(b, turns_toward(middle_col(b), middle_col(a), period));
    Extent from_a = shared_part(a, b, period), from_b = shared_part(b, a, period);
    return from_b.high.x - from_b.low.x < from_a.high.x - from_a.low.x - 0.5 ? from_b : from_a;
}

// Reprojection puts every column on one turn, which cuts a map that crosses its end in two. The
// map is what is left of the turn without the widest gap between its columns. With no wide gap it
// goes right round, and may hold a pole, so it sets no bounds.
static Extent unwrap(Extent extent, double *cols, int count, double period) {
    qsort(cols, (size_t)count, sizeof *cols, compare_doubles);
    double widest = period - (cols[count - 1] - cols[0]);
    for (int i = 1; i < count; i++)
        if (cols[i] - cols[i - 1] > widest) {
            widest = cols[i] - cols[i - 1];
            extent.low.x = cols[i];
            extent.high.x = cols[i - 1] + period;
        }
    return widest > period / 8 ? extent : EVERYWHERE;
}

// The bounds on a lattice of a map's sample centres. Reprojection bends edges, so it tries many.
static bool footprint(const Source *source, const Georef *lattice, Extent *extent, Error *error) {
    bool is_foreign = !crs_agree(&source->georef.crs, &lattice->crs);
    Reprojection *reprojection =
        is_foreign ? reprojection_create(&source->georef, lattice, error) : NULL;
    if (is_foreign && !reprojection)
        return false;
    Affine from_map = affine_invert(&lattice->to_map);
    *extent = (Extent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    double cols[EDGE_POINTS * EDGE_POINTS];
    int count = 0;
    for (int down = 0; down < EDGE_POINTS; down++)
        for (int across = 0; across < EDGE_POINTS; across++) {
            Xy p = {(source->cols - 1.0) * across / (EDGE_POINTS - 1),
                    (source->rows - 1.0) * down / (EDGE_POINTS - 1)};
            if (reprojection)
                reprojection_apply(reprojection, &p.x, &p.y, 1);
            else
                p = affine_apply(&from_map, affine_apply(&source->georef.to_map, p));
            if (isnan(p.x))
                continue;
            cols[count++] = p.x;
            *extent = (Extent){{fmin(extent->low.x, p.x), fmin(extent->low.y, p.y)},
                               {fmax(extent->high.x, p.x), fmax(extent->high.y, p.y)}};
        }
    reprojection_free(reprojection);
    if (is_foreign && count > 0 && period_of(lattice) > 0)
        *extent = unwrap(*extent, cols, count, period_of(lattice));
    return true;
}

// North up, in the first CRS that any map has, through the samples of the finest map in it. On a
// globe it counts longitude as the first map does.
static Georef finest_lattice(const Loading *loading) {
    Georef lattice = {.crs = loading->has_degrees ? crs_assumed_degrees() : (Crs){0}};
    double first_x = NAN, finest_x = NAN;
    for (const Input *input = loading->inputs; input < loading->inputs + loading->count; input++) {
        const Georef *georef = &input->source.georef;
        if (!georef->is_placed || !crs_agree(&georef->crs, &lattice.crs))
            continue;
        Xy steps = affine_steps(&georef->to_map);
        if (georef->to_map.per_col.x == 0) // its columns run north
            steps = (Xy){steps.y, steps.x};
        double x = georef_centre(georef, input->source.cols, input->source.rows).x;
        if (lattice.crs.kind == CRS_NONE)
            lattice.crs = georef->crs;
        if (!lattice.is_placed)
            first_x = x;
        else if (steps.x * steps.y >= fabs(affine_determinant(&lattice.to_map)) * (1 - SLACK))
            continue;
        lattice.has_cell = lattice.is_placed = true;
        lattice.to_map = (Affine){georef->to_map.origin, {steps.x, 0}, {0, -steps.y}};
        finest_x = x;
    }
    lattice.to_map.origin.x += turns_toward(finest_x, first_x, lattice.crs.period);
    return lattice;
}

static bool meet_on_overlap(Loading *loading, Error *error) {
    Extent overlap = EVERYWHERE, extent;
    for (const Input *input = loading->inputs; input < loading->inputs + loading->count; input++) {
        if (!input->source.georef.is_placed)
            continue;
        if (!footprint(&input->source, &loading->base, &extent, error) ||
            !place_in_base(loading, input, error))
            return fail_in(error, input->name);
        overlap = intersect_on_globe(overlap, extent, period_of(&loading->base));
        if (!snap_inward(&overlap))
            return fail(error,
                        "%s: does not overlap the maps before it; check that they show one place, "
                        "and each file's CRS",
                        input->name);
    }
    double cols = overlap.high.x - overlap.low.x + 1, rows = overlap.high.y - overlap.low.y + 1;
    if (!(fmax(cols, rows) < 2e9))
        return fail(error,
                    "%s: the common grid is far past the limit of 65,536 samples a side; check the "
                    "cell sizes",
                    loading->inputs->name);
    loading->base.to_map.origin = affine_apply(&loading->base.to_map, overlap.low);
    loading->base_cols = (int)cols;
    loading->base_rows = (int)rows;
    return true;
}

// Gives the base another number of samples between the same corners.
static void subdivide(Loading *loading, int cols, int rows) {
    if (loading->base.is_placed) {
        loading->base.to_map.per_col.x *= (loading->base_cols - 1.0) / (cols - 1);
        loading->base.to_map.per_row.y *= (loading->base_rows - 1.0) / (rows - 1);
    }
    loading->base_cols = cols;
    loading->base_rows = rows;
}

bool align_base(Loading *loading, Error *error) {
    const Input *end = loading->inputs + loading->count;
    loading->base = finest_lattice(loading);
    if (loading->base.is_placed && !meet_on_overlap(loading, error))
        return false;
    for (const Input *input = loading->inputs; input < end; input++)
        if (!input->source.georef.is_placed && area_of(input->source.cols, input->source.rows) >
                                                   area_of(loading->base_cols, loading->base_rows))
            subdivide(loading, input->source.cols, input->source.rows);
    for (const Input *input = loading->inputs; input < end; input++) {
        const Source *source = &input->source;
        if (!source->georef.is_placed &&
            (loading->base.is_placed || source->cols != loading->base_cols ||
             source->rows != loading->base_rows))
            notices_advise(
                loading->notices, advice(REMEDY_SET_EXTENT),
                "%s: its %d x %d samples are stretched corner to corner over the common %d x %d",
                input->name, source->cols, source->rows, loading->base_cols, loading->base_rows);
    }
    const Source *first = &loading->inputs->source;
    Xy own = affine_steps(&first->georef.to_map), base = affine_steps(&loading->base.to_map);
    loading->first_cell_in_base = first->georef.is_placed
                                      ? (Xy){own.x / base.x, own.y / base.y}
                                      : (Xy){(loading->base_cols - 1.0) / (first->cols - 1),
                                             (loading->base_rows - 1.0) / (first->rows - 1)};
    return true;
}

// Narrows the extent to --crop, whose coordinates `to_map` gives. False if too little is left.
static bool crop_with(const Loading *loading, Affine to_map, double period, Extent *extent) {
    const double *box = loading->options->crop;
    Affine from_map = affine_invert(&to_map);
    Extent wanted = {affine_apply(&from_map, (Xy){box[0], box[3]}),
                     affine_apply(&from_map, (Xy){box[2], box[1]})};
    Extent kept = intersect_on_globe(*extent, wanted, period);
    if (!snap_inward(&kept))
        return false;
    *extent = kept;
    return true;
}

static bool crop(const Loading *loading, Extent *extent, Error *error) {
    const Input *first = loading->inputs;
    bool has_crs = first->source.georef.crs.kind != CRS_NONE;
    Xy cell = {loading->cell_m.x / loading->first_cell_in_base.x,
               loading->cell_m.y / loading->first_cell_in_base.y};
    Affine to_world = {
        {-cell.x * extent->high.x / 2, cell.y * extent->high.y / 2}, {cell.x, 0}, {0, -cell.y}};
    Affine to_map = has_crs ? loading->base.to_map : to_world;
    if (crop_with(loading, to_map, has_crs ? period_of(&loading->base) : 0, extent))
        return true;
    if (!has_crs && first->source.georef.is_placed &&
        crop_with(loading, loading->base.to_map, period_of(&loading->base), extent)) {
        notices_advise(loading->notices, advice(REMEDY_CROP_COORDINATES),
                       "%s: has no CRS, but the box to keep fits only its own coordinates",
                       first->name);
        return true;
    }
    Xy north_west = to_map.origin, south_east = affine_apply(&to_map, extent->high);
    return fail_advising(error, advice(REMEDY_CROP_TOO_SMALL),
                         "%s: the box to keep holds fewer than 2 x 2 samples, as the map spans "
                         "%.10g,%.10g,%.10g,%.10g",
                         first->name, north_west.x, south_east.y, south_east.x, north_west.y);
}

static bool check_memory(const Loading *loading, Error *error) {
    const double mib = 1 << 20, working_bytes = 3; // a sample: the void mask, and filling voids
    const Grid *grid = &loading->terrain->grid;
    double needed =
        (double)grid_samples(grid) * (loading->count * (double)sizeof(float) + working_bytes);
    double available = system_available_memory();
    if (needed <= available)
        return true;
    double fitting = max_int(grid->cols, grid->rows) * sqrt(available / needed / 4);
    error_set(error, ERROR_FAILED,
              "%d x %d samples in each of %d maps need %.0f MiB, past the limit of %.0f MiB of "
              "free memory",
              grid->cols, grid->rows, loading->count, needed / mib, available / mib);
    error->advice = advice_about(REMEDY_REDUCE, "%.0f", exp2(floor(log2(fmax(fitting, 64)))));
    return false;
}

bool align_grid(Loading *loading, Error *error) {
    Extent extent = {.high = {loading->base_cols - 1, loading->base_rows - 1}};
    if (has_crop(loading->options) && !crop(loading, &extent, error))
        return false;
    Xy span = {extent.high.x - extent.low.x, extent.high.y - extent.low.y};
    int max_size = loading->options->max_size;
    double shrink = max_size ? fmin((max_size - 1) / fmax(span.x, span.y), 1) : 1;
    Xy cells = {fmax(round(span.x * shrink), 1), fmax(round(span.y * shrink), 1)};
    loading->terrain->is_reduced = cells.x < span.x || cells.y < span.y;
    loading->grid_to_base = (Affine){extent.low, {span.x / cells.x, 0}, {0, span.y / cells.y}};
    Affine base_to_whole = {.per_col.x = 1.0 / (loading->base_cols - 1),
                            .per_row.y = 1.0 / (loading->base_rows - 1)};
    loading->terrain->to_whole = affine_compose(&base_to_whole, &loading->grid_to_base);
    loading->terrain->grid = (Grid){.cols = (int)cells.x + 1, .rows = (int)cells.y + 1};
    return (size_check(cells.x + 1, cells.y + 1, error) && check_memory(loading, error)) ||
           fail_in(error, loading->inputs->name);
}
