// Reads a map onto the common grid.
//
// Coordinates in another CRS come from the transformer of GDAL's warper. The bilinear step is done
// here, because the warper's spreads a void's weight over its neighbours and so makes a false rim.
#include <string.h>

#include "base/memory.h"
#include "io/crs.h"
#include "terrain/loading.h"

// A map up to this size is read whole even if only part is used, so that `info` can describe it.
enum { WHOLE_SAMPLES = 32 << 20, MIN_PART_SAMPLES = 4096 };

// Closer than this to a sample is on it, so that aligned maps stay exact and their voids keep
// their size.
static const double SNAP = 2e-5;

typedef struct {
    Source *source;
    ReadOptions reading;
    int cols, rows;   // of the file, which an overview does not change
    Affine to_source; // from the grid, unless there is a reprojection
    Reprojection *reprojection;
    double *xs, *ys; // where one row of the grid falls in the source
    Region held;     // the part of the source that is in `values`
    float *values;
    size_t capacity;
} Resampler;

static bool find_mapping(const Loading *loading, Resampler *r, Error *error) {
    const Georef *own = &r->source->georef;
    if (!own->is_placed) {
        Affine stretch = {.per_col.x = (r->cols - 1.0) / (loading->base_cols - 1),
                          .per_row.y = (r->rows - 1.0) / (loading->base_rows - 1)};
        if (loading->options->flip)
            stretch = (Affine){{0, r->rows - 1}, stretch.per_col, {0, -stretch.per_row.y}};
        r->to_source = affine_compose(&stretch, &loading->grid_to_base);
        return true;
    }
    Georef grid = loading->base;
    grid.to_map = affine_compose(&loading->base.to_map, &loading->grid_to_base);
    Affine from_map = affine_invert(&own->to_map);
    r->to_source = affine_compose(&from_map, &grid.to_map);
    if (crs_agree(&own->crs, &grid.crs))
        return true;
    r->reprojection = reprojection_create(&grid, own, error);
    return r->reprojection != NULL;
}

static bool is_at(Xy p, double x, double y) {
    return fabs(p.x - x) <= SNAP && fabs(p.y - y) <= SNAP;
}

static bool is_the_grid(const Resampler *r, const Grid *grid) {
    Xy east = {grid->cols - 1, 0}, south = {0, grid->rows - 1};
    return !r->reprojection && r->cols == grid->cols && r->rows == grid->rows &&
           is_at(r->to_source.origin, 0, 0) &&
           is_at(affine_apply(&r->to_source, east), east.x, 0) &&
           is_at(affine_apply(&r->to_source, south), 0, south.y);
}

// A coordinate among `count` samples as one among the `stored` of an overview, or NaN if outside.
static double settle(double at, int count, int stored) {
    if (!(at >= -SNAP && at <= count - 1 + SNAP))
        return NAN;
    if (stored != count)
        at = clamp((at + 0.5) * stored / count - 0.5, 0, stored - 1);
    double nearest = (int)(at + 0.5);
    return fabs(at - nearest) <= SNAP ? nearest : at;
}

static void locate_row(Resampler *r, int row, int cols) {
    for (int col = 0; col < cols; col++) {
        Xy p = r->reprojection ? (Xy){col, row} : affine_apply(&r->to_source, (Xy){col, row});
        r->xs[col] = p.x;
        r->ys[col] = p.y;
    }
    if (r->reprojection)
        reprojection_apply(r->reprojection, r->xs, r->ys, cols);
    for (int col = 0; col < cols; col++) {
        r->xs[col] = settle(r->xs[col], r->cols, r->source->cols);
        r->ys[col] = settle(r->ys[col], r->rows, r->source->rows);
    }
}

// A sample with no weight is not touched, so only a void that contributes makes a void.
static float interpolate(const Resampler *r, double x, double y) {
    if (isnan(x + y))
        return NAN;
    int col = (int)x, row = (int)y, east = x > col;
    const float *upper = r->values + index_of(col - r->held.col, row - r->held.row, r->held.cols);
    const float *lower = y > row ? upper + r->held.cols : upper;
    return (float)lerp(lerp(upper[0], upper[east], x - col), lerp(lower[0], lower[east], x - col),
                       y - row);
}

static bool hold(Resampler *r, Region region, Error *error) {
    r->held = region;
    return reserve(&r->values, &r->capacity, area_of(region.cols, region.rows), sizeof(float),
                   error) &&
           source_read(r->source, region, &r->reading, r->values, error);
}

// The part of the source that some located points need; empty if they are all outside.
static Region needed_part(const Resampler *r, int first, int end) {
    int west = r->source->cols, north = r->source->rows, east = -1, south = -1;
    for (int i = first; i < end; i++)
        if (!isnan(r->xs[i] + r->ys[i])) {
            west = min_int(west, (int)r->xs[i]);
            north = min_int(north, (int)r->ys[i]);
            east = max_int(east, (int)ceil(r->xs[i]));
            south = max_int(south, (int)ceil(r->ys[i]));
        }
    return east < 0 ? (Region){0} : (Region){west, north, east - west + 1, south - north + 1};
}

// A row that crosses the source at a slant is split until its pieces lie in small parts.
static bool sample_row(Resampler *r, int first, int end, bool holds_all, float *out, Error *error) {
    Region part = holds_all ? (Region){0} : needed_part(r, first, end);
    if (part.rows > 3 && area_of(part.cols, part.rows) > MIN_PART_SAMPLES) {
        int middle = (first + end) / 2;
        return sample_row(r, first, middle, false, out, error) &&
               sample_row(r, middle, end, false, out, error);
    }
    if (part.rows > 0 && !hold(r, part, error))
        return false;
    for (int i = first; i < end; i++)
        out[i] = interpolate(r, r->xs[i], r->ys[i]);
    return true;
}

static bool resample(Resampler *r, const Grid *grid, float *out, Range *stored, bool *is_partial,
                     Error *error) {
    Source *source = r->source;
    double share = r->reading.progress_share;
    *is_partial = source->reads_in_parts && area_of(r->cols, r->rows) > WHOLE_SAMPLES;
    r->reading.progress_share = *is_partial ? 0 : share / 2;
    share -= r->reading.progress_share;
    Xy step = affine_steps(&r->to_source);
    if (*is_partial && source->use_overview && !r->reprojection)
        source->use_overview(source, fmin(step.x, step.y));
    r->xs = allocate(2 * (size_t)grid->cols, sizeof *r->xs, error);
    if (!r->xs || (!*is_partial && !hold(r, (Region){0, 0, r->cols, r->rows}, error)))
        return false;
    r->ys = r->xs + grid->cols;
    for (int row = 0; row < grid->rows; row++) {
        locate_row(r, row, grid->cols);
        if (!sample_row(r, 0, grid->cols, !*is_partial, out + index_of(0, row, grid->cols), error))
            return false;
        progress_add(r->reading.progress, share / grid->rows);
    }
    *stored = *is_partial ? range_of(out, grid_samples(grid))
                          : range_of(r->values, area_of(r->cols, r->rows));
    return true;
}

static bool choose_colour_code(const Source *source, Units units, ColourCode *code, Error *error) {
    *code = units == UNITS_TERRAIN_RGB
                ? COLOUR_TERRAIN_RGB
                : (units == UNITS_TERRARIUM ? COLOUR_TERRARIUM : COLOUR_LUMA);
    return *code == COLOUR_LUMA || (source->channels == 3 && source->white == 255) ||
           fail(error, "--units %s needs a picture in 8-bit colour, and this is not one",
                units_names[units]);
}

bool resample_map(Loading *loading, int map, Error *error) {
    Input *input = &loading->inputs[map];
    Terrain *terrain = loading->terrain;
    Resampler r = {.source = &input->source,
                   .cols = input->source.cols,
                   .rows = input->source.rows,
                   .reading = {.nodata = per_map(&loading->options->nodata, map, NAN),
                               .progress = &loading->progress,
                               .progress_share = 1.0 / loading->count}};
    float *out = terrain->heights[map] = allocate(grid_samples(&terrain->grid), sizeof *out, error);
    bool ok = out &&
              choose_colour_code(r.source, units_of(loading->options, map), &r.reading.colour_code,
                                 error) &&
              find_mapping(loading, &r, error);
    if (ok && is_the_grid(&r, &terrain->grid)) {
        ok = source_read(r.source, (Region){0, 0, r.cols, r.rows}, &r.reading, out, error);
        input->stored = range_of(out, grid_samples(&terrain->grid));
    } else if (ok) {
        ok = resample(&r, &terrain->grid, out, &input->stored, &terrain->facts[map].is_partial,
                      error);
    }
    reprojection_free(r.reprojection);
    free(r.xs);
    free(r.values);
    source_release(r.source);
    return (ok && (input->stored.low <= input->stored.high ||
                   fail(error, "has no valid samples: all are voids"))) ||
           fail_in(error, input->name);
}
