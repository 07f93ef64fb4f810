// Coordinates in another CRS come from the transformer of GDAL's warper. The bilinear step is done
// here, because the warper's spreads a void's weight over its neighbours and so makes a false rim.
#include "terrain/resample.h"
#include "formats/source_read.h"

#include "base/memory.h"

// A map up to this size is read whole even if only part is used, so that `info` can describe it.
enum { WHOLE_SAMPLES = 32 << 20, MIN_PART_SAMPLES = 4096 };

// Closer than this to a sample is on it, so that aligned maps stay exact and their voids keep
// their size.
static const double SNAP = 2e-5;

static bool find_mapping(Resampler *r, const Lattice *lattice, Error *error) {
    const Georef *own = &r->source->georef;
    if (!own->is_placed || !lattice->georef.is_placed) {
        Affine stretch = {.per_col.x = r->cols - 1, .per_row.y = r->rows - 1};
        r->to_source = affine_compose(&stretch, &lattice->to_whole);
        return true;
    }
    Affine from_map = affine_invert(&own->to_map);
    r->to_source = affine_compose(&from_map, &lattice->georef.to_map);
    bool agree = crs_agree(&own->crs, &lattice->georef.crs);
    if (own->to_map.per_col.y == 0 && own->to_map.per_row.x == 0)
        r->period = fabs((agree ? lattice->georef.crs : own->crs).period / own->to_map.per_col.x);
    if (agree)
        return true;
    r->reprojection = reprojection_create(&lattice->georef, own, error);
    return r->reprojection != NULL;
}

static bool is_at(Xy p, double x, double y) {
    return fabs(p.x - x) <= SNAP && fabs(p.y - y) <= SNAP;
}

static bool is_the_grid(const Resampler *r, const Grid *grid) {
    Xy east = {grid->cols - 1, 0}, south = {0, grid->rows - 1};
    Affine to_source = r->to_source;
    to_source.origin.x += turns_toward(to_source.origin.x, 0, r->period);
    return !r->reprojection && r->cols == grid->cols && r->rows == grid->rows &&
           is_at(to_source.origin, 0, 0) && is_at(affine_apply(&to_source, east), east.x, 0) &&
           is_at(affine_apply(&to_source, south), 0, south.y);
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

// The same for a column, which may lie on another turn round the globe. A world map has one cell
// more, which joins its last column to its first.
static double settle_col(const Resampler *r, double at) {
    int last = r->cols - 1;
    if (r->period > 0 && !(at >= -SNAP && at <= last + SNAP)) {
        at -= r->period * floor((at + SNAP) / r->period);
        bool is_joined = r->period < r->cols + 0.5 && at > last + SNAP;
        if (is_joined)
            return r->source->cols - 1 + fmin((at - last) / (r->period - last), 1 - SNAP);
    }
    return settle(at, r->cols, r->source->cols);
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
        r->xs[col] = settle_col(r, r->xs[col]);
        r->ys[col] = settle(r->ys[col], r->rows, r->source->rows);
    }
}

// A sample with no weight is not touched, so only a void that contributes makes a void.
static float interpolate(const Resampler *r, double x, double y) {
    if (isnan(x + y))
        return NAN;
    int col = (int)x, row = (int)y, east = x > col;
    if (east && col == r->source->cols - 1)
        east = -col; // round the globe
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
            bool is_joined = r->xs[i] > r->source->cols - 1;
            west = is_joined ? 0 : min_int(west, (int)r->xs[i]);
            north = min_int(north, (int)r->ys[i]);
            east = max_int(east, (int)(is_joined ? r->xs[i] : ceil(r->xs[i])));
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

bool resampler_open(Resampler *r, Source *source, const Lattice *lattice, Error *error) {
    *r = (Resampler){.source = source,
                     .cols = source->cols,
                     .rows = source->rows,
                     .to = {.cols = lattice->cols, .rows = lattice->rows},
                     .xs = allocate(2 * (size_t)lattice->cols, sizeof *r->xs, error)};
    if (!r->xs || !find_mapping(r, lattice, error))
        return false;
    r->ys = r->xs + lattice->cols;
    r->is_partial = source->reads_in_parts && area_of(r->cols, r->rows) > WHOLE_SAMPLES &&
                    !is_the_grid(r, &r->to);
    Xy step = affine_steps(&r->to_source);
    if (r->is_partial && source->use_overview && !r->reprojection)
        source->use_overview(source, fmin(step.x, step.y));
    return true;
}

static bool interpolate_all(Resampler *r, float *out, Error *error) {
    double share = r->reading.progress_share;
    r->reading.progress_share = r->is_partial ? 0 : share / 2;
    share -= r->reading.progress_share;
    if (!r->is_partial && !hold(r, (Region){0, 0, r->cols, r->rows}, error))
        return false;
    for (int row = 0; row < r->to.rows; row++) {
        locate_row(r, row, r->to.cols);
        if (!sample_row(r, 0, r->to.cols, !r->is_partial, out + index_of(0, row, r->to.cols),
                        error))
            return false;
        if (!progress_advance(r->reading.progress, share / r->to.rows, error))
            return false;
    }
    return true;
}

bool resampler_read(Resampler *r, ReadOptions reading, float *out, Range *stored, Error *error) {
    r->reading = reading;
    bool is_aligned = is_the_grid(r, &r->to);
    if (!(is_aligned
              ? source_read(r->source, (Region){0, 0, r->cols, r->rows}, &reading, out, error)
              : interpolate_all(r, out, error)))
        return false;
    *stored = is_aligned || r->is_partial ? range_of(out, grid_samples(&r->to))
                                          : range_of(r->values, area_of(r->cols, r->rows));
    return true;
}

void resampler_close(Resampler *r) {
    if (r->source) { // an overview changed them
        r->source->cols = r->cols;
        r->source->rows = r->rows;
    }
    reprojection_free(r->reprojection);
    free(r->xs);
    free(r->values);
    *r = (Resampler){0};
}
