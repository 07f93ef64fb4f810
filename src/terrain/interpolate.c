// Bilinear interpolation that neither spreads nor shrinks voids. A point is void if its nearest
// sample is. If another of its four is, it lies on the plane through the nearest that best fits
// that one's neighbours. Sharing the void's weight among the rest, as GDAL's warper does, would
// leave a false rim on every slope.
#include "terrain/interpolate.h"

#include "base/memory.h"
#include "terrain/plane_fit.h"
#include "terrain/regions.h"

enum {
    // A turned lattice is located in squares of this side, which lie the same for any region.
    SQUARE = 256,
    // Of the source, read at once.
    WINDOW_SAMPLES = 1 << 19
};

// The part of the source that is at hand.
typedef struct {
    Region region;
    float *values;
    size_t capacity;
    int source_cols;
} Window;

// NaN if it is off the source, which ends at its outermost samples.
static double snap(double at, int count) {
    if (!(at >= -SNAP && at <= count - 1 + SNAP))
        return NAN;
    double nearest = (int)(at + 0.5);
    return fabs(at - nearest) <= SNAP ? nearest : at;
}

// The same for a column, which may lie on another turn round the globe. A world map has one cell
// more, which joins its last column to its first.
static double snap_col(const Mapping *mapping, double at) {
    int last = mapping->cols - 1;
    double period = mapping->period;
    if (period > 0 && !(at >= -SNAP && at <= last + SNAP)) {
        at -= period * floor((at + SNAP) / period);
        bool is_world_map = period < mapping->cols + 0.5;
        if (is_world_map && at > last + SNAP)
            return last + fmin((at - last) / (period - last), 1 - SNAP);
    }
    return snap(at, mapping->cols);
}

static float beside_void(const Window *window, double x, double y) {
    int col = (int)(x + 0.5 + SNAP), row = (int)(y + 0.5 + SNAP);
    Xy offset = {x - col, y - row};
    col %= window->source_cols;
    double nearest = window->values[region_index(window->region, col, row)];
    if (isnan(nearest))
        return NAN;
    Region around = region_overlap((Region){col - 1, row - 1, 3, 3}, window->region);
    PlaneFit fit = {0};
    for (int r = around.row; r < around.row + around.rows; r++)
        for (int c = around.col; c < around.col + around.cols; c++) {
            double value = window->values[region_index(window->region, c, r)];
            if (!isnan(value))
                plane_fit_add(&fit, c - col, r - row, value - nearest);
        }
    return (float)(nearest + plane_fit_rise(&fit, offset.x, offset.y));
}

// A sample with no weight is not touched, so that aligned ones stay exact.
static inline float sample_at(const Window *window, double x, double y) {
    if (isnan(x + y))
        return NAN;
    int col = (int)x, row = (int)y;
    int east = x > col;
    if (east && col == window->source_cols - 1)
        east = -col; // round the globe
    const float *upper = window->values + region_index(window->region, col, row);
    const float *lower = y > row ? upper + window->region.cols : upper;
    double value =
        lerp(lerp(upper[0], upper[east], x - col), lerp(lower[0], lower[east], x - col), y - row);
    return isnan(value) ? beside_void(window, x, y) : (float)value;
}

// With the neighbours of any nearest sample. Empty if the points are all off the source.
static Region needed_for(const Mapping *mapping, Extent bounds) {
    if (extent_is_empty(bounds))
        return (Region){0};
    bool crosses_seam = bounds.high.x > mapping->cols - 1;
    int west = crosses_seam ? 0 : (int)bounds.low.x - 1;
    int north = (int)bounds.low.y - 1;
    Region wanted = {.col = west,
                     .row = north,
                     .cols = (int)bounds.high.x + 3 - west,
                     .rows = (int)bounds.high.y + 3 - north};
    return region_overlap(wanted, (Region){.cols = mapping->cols, .rows = mapping->rows});
}

// One call's work.
typedef struct {
    const Stored *stored;
    const Mapping *mapping;
    Xy step; // of the cut lattice, in the mapping's
    Region region;
    float *out;
    Window window;
    // Where the points lie. Upright: one x for each column of `located`, and one y for each row.
    // Else one of each for every point.
    bool is_upright;
    Region located;
    double *xs, *ys;
} Interpolation;

// A column or row of the cut lattice as one of the mapping's.
static double uncut(int index, double step) {
    return (index + 0.5) * step - 0.5;
}

static void locate_upright(Interpolation *work) {
    const Mapping *mapping = work->mapping;
    const Affine *to_source = &mapping->to_source;
    Region located = work->located;
    for (int i = 0; i < located.cols; i++) {
        double col = uncut(located.col + i, work->step.x);
        work->xs[i] = snap_col(mapping, to_source->origin.x + col * to_source->per_col.x);
    }
    for (int i = 0; i < located.rows; i++) {
        double row = uncut(located.row + i, work->step.y);
        work->ys[i] = snap(to_source->origin.y + row * to_source->per_row.y, mapping->rows);
    }
}

static bool locate_turned(Interpolation *work, Error *error) {
    Region located = work->located;
    for (int row = 0; row < located.rows; row++) {
        double *xs = work->xs + index_of(0, row, located.cols);
        double *ys = work->ys + index_of(0, row, located.cols);
        PointRow points = {
            .first = {uncut(located.col, work->step.x), uncut(located.row + row, work->step.y)},
            .step = work->step.x,
            .count = located.cols};
        if (!mapping_locate(work->mapping, points, xs, ys, error))
            return false;
        for (int i = 0; i < located.cols; i++) {
            xs[i] = snap_col(work->mapping, xs[i]);
            ys[i] = snap(ys[i], work->mapping->rows);
        }
    }
    return true;
}

static Extent bounds_of(const Interpolation *work, Region piece) {
    Region located = work->located;
    Extent bounds = NOWHERE;
    if (work->is_upright) {
        for (int col = piece.col; col < piece.col + piece.cols; col++)
            extent_add(&bounds, work->xs[col - located.col], NAN);
        for (int row = piece.row; row < piece.row + piece.rows; row++)
            extent_add(&bounds, NAN, work->ys[row - located.row]);
        return bounds;
    }
    for (int row = piece.row; row < piece.row + piece.rows; row++) {
        size_t start = region_index(located, piece.col, row);
        for (size_t i = start; i < start + (size_t)piece.cols; i++)
            if (!isnan(work->xs[i] + work->ys[i]))
                extent_add(&bounds, work->xs[i], work->ys[i]);
    }
    return bounds;
}

static void sample_turned(const Interpolation *work, Region piece) {
    Window window = work->window;
    for (int row = piece.row; row < piece.row + piece.rows; row++) {
        float *out = work->out + region_index(work->region, piece.col, row);
        const double *xs = work->xs + region_index(work->located, piece.col, row);
        const double *ys = work->ys + region_index(work->located, piece.col, row);
        for (int i = 0; i < piece.cols; i++)
            out[i] = sample_at(&window, xs[i], ys[i]);
    }
}

// The window's row at `y`, and then its first sample again, for a world map's seam.
VECTORISED static void blend_rows(const Window *window, double y, double *line) {
    int row = (int)y, cols = window->region.cols;
    const float *upper = window->values + region_index(window->region, window->region.col, row);
    const float *lower = y > row ? upper + cols : upper;
    for (int i = 0; i < cols; i++)
        line[i] = lerp(upper[i], lower[i], y - row);
    line[cols] = line[0];
}

// All the points of a row lie between the same two of the source's, so those are blended just once.
static bool sample_upright(const Interpolation *work, Region piece, Error *error) {
    Window window = work->window;
    double *line = allocate((size_t)window.region.cols + 1, sizeof *line, error);
    if (!line)
        return false;
    const double *xs = work->xs + (piece.col - work->located.col);
    for (int row = piece.row; row < piece.row + piece.rows; row++) {
        float *out = work->out + region_index(work->region, piece.col, row);
        double y = work->ys[row - work->located.row];
        if (isnan(y)) {
            fill_with_voids(out, (size_t)piece.cols);
            continue;
        }
        blend_rows(&window, y, line);
        for (int i = 0; i < piece.cols; i++) {
            double x = xs[i];
            int col = isnan(x) ? window.region.col : (int)x;
            const double *pair = line + (col - window.region.col);
            double value = lerp(pair[0], pair[1], x - col);
            out[i] = isnan(value) ? sample_at(&window, x, y) : (float)value;
        }
    }
    free(line);
    return true;
}

// A piece that needs too much of the source is halved until it does not.
static bool fill_piece(Interpolation *work, Region piece, Error *error) {
    Region needed = needed_for(work->mapping, bounds_of(work, piece));
    if (region_samples(needed) > WINDOW_SAMPLES && region_samples(piece) > 1) {
        bool cuts_rows = piece.rows > 8 || piece.cols == 1;
        Halves halves = region_halve(piece, cuts_rows);
        if (!fill_piece(work, halves.first, error))
            return false;
        return fill_piece(work, halves.second, error);
    }
    Window *window = &work->window;
    window->region = needed;
    if (region_samples(needed) == 0) {
        for (int row = piece.row; row < piece.row + piece.rows; row++)
            fill_with_voids(work->out + region_index(work->region, piece.col, row),
                            (size_t)piece.cols);
        return true;
    }
    if (!reserve(&window->values, &window->capacity, region_samples(needed), sizeof(float), error))
        return false;
    if (!stored_read(work->stored, needed, window->values, error))
        return false;
    if (work->is_upright)
        return sample_upright(work, piece, error);
    sample_turned(work, piece);
    return true;
}

static bool fill_region(Interpolation *work, Error *error) {
    if (work->is_upright) {
        work->located = work->region;
        locate_upright(work);
        return fill_piece(work, work->region, error);
    }
    Blocks squares = {.region = work->region, .cols = SQUARE, .rows = SQUARE};
    for (int i = 0; i < blocks_count(&squares); i++) {
        Region piece = blocks_at(&squares, i);
        work->located = piece;
        work->located.col -= piece.col % SQUARE;
        work->located.cols = SQUARE;
        if (!locate_turned(work, error) || !fill_piece(work, piece, error))
            return false;
    }
    return true;
}

bool interpolate(const Stored *stored, const Mapping *mapping, int parts_x, int parts_y,
                 Region region, float *out, Error *error) {
    Interpolation work = {.stored = stored,
                          .mapping = mapping,
                          .step = {1.0 / parts_x, 1.0 / parts_y},
                          .region = region,
                          .out = out,
                          .window.source_cols = mapping->cols,
                          .is_upright = mapping_is_upright(mapping)};
    size_t points = area_of(SQUARE, min_int(region.rows, SQUARE));
    if (work.is_upright)
        points = (size_t)max_int(region.cols, region.rows);
    work.xs = allocate(2 * points, sizeof *work.xs, error);
    if (!work.xs)
        return false;
    work.ys = work.xs + points;
    bool ok = fill_region(&work, error);
    free(work.xs);
    free(work.window.values);
    return ok;
}
