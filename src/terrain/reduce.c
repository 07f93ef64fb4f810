// Conservative remapping with piecewise linear reconstruction, after van Leer. Each fine sample
// stands for a square, and a coarse cell is the mean of the squares and parts of squares in it.
//
//     fine     | a | b | c | d | e |      The two parts of c are valued along a slope through c,
//     coarse   |    0    |    1    |      so they sum to c, and a plane stays a plane.
//
// The slope is the lesser of those to either side (the minmod limiter), so a cliff does not ring.
// Rows are summed first, as they stream past, and then columns.
//
// A cell is void if most of it is. If less is, its mean belongs to the centroid of the rest, and is
// carried from there to the centre along the plane that fits the neighbouring cells.
#include "terrain/reduce.h"

#include "base/memory.h"
#include "terrain/mapping.h"
#include "terrain/plane_fit.h"
#include "terrain/regions.h"

enum {
    BAND_SAMPLES = 1 << 19, // of the fine lattice, read at once
    LEAST_BAND_ROWS = 8,
    PIECE_CELLS = 1 << 17, // worked on at once
    LEAST_PIECE_ROWS = 16
};

// What a cell covers of one axis, on which fine sample i reaches from i to i + 1.
typedef struct {
    double low, high;
    double centre;
    int first, last; // none if the centre is off the fine lattice
} Span;

static double snap_to_whole(double at) {
    return fabs(at - round(at)) <= SNAP ? round(at) : at;
}

// Along an axis that is not reduced it is one sample wide, which interpolates linearly.
static Span span_of(const ReducedAxis *axis, int cell) {
    double centre = axis->origin + cell * axis->step + 0.5;
    if (!(centre >= 0.5 - SNAP && centre <= axis->fine_samples - 0.5 + SNAP))
        return (Span){.last = -1};
    double reach = fmax(fabs(axis->step), 1) / 2;
    double low = fmax(snap_to_whole(centre - reach), 0);
    double high = fmin(snap_to_whole(centre + reach), axis->fine_samples);
    return (Span){
        .low = low, .high = high, .centre = centre, .first = (int)low, .last = (int)ceil(high) - 1};
}

// The share of a fine sample that lies in a span.
typedef struct {
    double weight;
    double position; // of the sample, from the span's centre
    double shift;    // of the share's own middle, from the sample's; 0 if no slope is to be used
} Share;

static Share share_of(const ReducedAxis *axis, const Span *span, int sample) {
    double low = max_double(span->low, sample), high = min_double(span->high, sample + 1);
    bool has_slope = fabs(axis->step) > 1 && sample > 0 && sample < axis->fine_samples - 1;
    return (Share){.weight = high - low,
                   .position = sample + 0.5 - span->centre,
                   .shift = has_slope ? (low + high) / 2 - (sample + 0.5) : 0};
}

static inline double minmod(double a, double b) {
    return max_double(min_double(a, b), 0) + min_double(max_double(a, b), 0);
}

// Sums over the valid part of a cell: of its weight, and of that times x, y and the value.
typedef struct {
    double weight, x, y, z;
    bool is_valid;
} CellSums;

// The same for each fine column, over one row of cells.
typedef struct {
    double *weight, *y, *z;
} ColumnSums;

// The work on one piece of the coarse lattice.
typedef struct {
    const Reduction *reduction;
    Region cells; // with the neighbours
    CellSums *moments;
    Span *col_spans;
    Region fine; // all that those need
    Region band; // the rows of that which are in `values`
    float *values;
    ColumnSums sums;
} Piece;

// The fine samples that some cells need, with one more at each end for the slopes.
static void find_fine_range(const ReducedAxis *axis, int first_cell, int cells, int *first,
                            int *count) {
    int low = axis->fine_samples, high = -1;
    for (int cell = first_cell; cell < first_cell + cells; cell++) {
        Span span = span_of(axis, cell);
        if (span.first <= span.last) {
            low = min_int(low, max_int(span.first - 1, 0));
            high = max_int(high, min_int(span.last + 1, axis->fine_samples - 1));
        }
    }
    *first = low;
    *count = max_int(high - low + 1, 0);
}

static int band_rows_of(Region fine) {
    return min_int(max_int(BAND_SAMPLES / max_int(fine.cols, 1), LEAST_BAND_ROWS), fine.rows);
}

// Makes sure that a fine row and its neighbours are in the band.
static bool fetch_row(Piece *piece, int row, Error *error) {
    Region wanted = piece->fine;
    wanted.row = row - 1;
    wanted.rows = 3;
    if (region_holds(piece->band, region_overlap(wanted, piece->fine)))
        return true;
    wanted.row = max_int(wanted.row, piece->fine.row);
    wanted.rows = band_rows_of(piece->fine);
    piece->band = region_overlap(wanted, piece->fine);
    const Reduction *reduction = piece->reduction;
    if (!progress_advance(reduction->progress, 0, error))
        return false;
    return reduction->read_fine(reduction->context, piece->band, piece->values, error);
}

VECTORISED static void add_level_row(ColumnSums sums, const float *row, int count, Share share) {
    for (int i = 0; i < count; i++) {
        double value = row[i];
        double weight = isnan(value) ? 0 : share.weight;
        sums.weight[i] += weight;
        sums.y[i] += weight * share.position;
        sums.z[i] += isnan(value) ? 0 : weight * value;
    }
}

// The rows before and after it are in the same array. Beside a void a sample has no slope.
VECTORISED static void add_sloping_row(ColumnSums sums, const float *row, int count, Share share) {
    for (int i = 0; i < count; i++) {
        double value = row[i];
        double before = value - row[i - count], after = row[i + count] - value;
        double shift = isnan(before + after) ? 0 : share.shift;
        double rise = isnan(before + after) ? 0 : share.shift * minmod(before, after);
        double weight = isnan(value) ? 0 : share.weight;
        sums.weight[i] += weight;
        sums.y[i] += weight * (share.position + shift);
        sums.z[i] += isnan(value) ? 0 : weight * (value + rise);
    }
}

static bool sum_columns(Piece *piece, const Span *rows, Error *error) {
    int count = piece->fine.cols;
    memset(piece->sums.weight, 0, 3 * (size_t)count * sizeof(double));
    for (int row = rows->first; row <= rows->last; row++) {
        if (!fetch_row(piece, row, error))
            return false;
        const float *values = piece->values + region_index(piece->band, piece->band.col, row);
        Share share = share_of(&piece->reduction->y, rows, row);
        if (share.shift == 0)
            add_level_row(piece->sums, values, count, share);
        else
            add_sloping_row(piece->sums, values, count, share);
    }
    return true;
}

// Columns give a slope only if they have the same voids.
static bool are_alike(const ColumnSums *sums, int a, int b) {
    return sums->weight[a] == sums->weight[b] && sums->y[a] == sums->y[b];
}

static CellSums sum_cell(const Piece *piece, const Span *cols, const Span *rows) {
    const ColumnSums *sums = &piece->sums;
    CellSums cell = {0};
    for (int col = cols->first; col <= cols->last; col++) {
        int i = col - piece->fine.col;
        Share share = share_of(&piece->reduction->x, cols, col);
        double z = sums->z[i];
        if (share.shift != 0 && are_alike(sums, i - 1, i) && are_alike(sums, i, i + 1)) {
            z += share.shift * minmod(z - sums->z[i - 1], sums->z[i + 1] - z);
            share.position += share.shift;
        }
        cell.weight += share.weight * sums->weight[i];
        cell.x += share.weight * sums->weight[i] * share.position;
        cell.y += share.weight * sums->y[i];
        cell.z += share.weight * z;
    }
    double area = (cols->high - cols->low) * (rows->high - rows->low);
    cell.is_valid = cell.weight > 0 && cell.weight >= area * (0.5 - SNAP);
    return cell;
}

// In the order of the fine rows, so that each band is read once.
static bool sum_cells(Piece *piece, Error *error) {
    const ReducedAxis *y = &piece->reduction->y;
    Region cells = piece->cells;
    for (int i = 0; i < cells.rows; i++) {
        int row = y->step > 0 ? i : cells.rows - 1 - i;
        Span rows = span_of(y, cells.row + row);
        if (!sum_columns(piece, &rows, error))
            return false;
        for (int col = 0; col < cells.cols; col++)
            piece->moments[index_of(col, row, cells.cols)] =
                sum_cell(piece, &piece->col_spans[col], &rows);
    }
    return true;
}

// Where a cell's valid part has its centroid, in cells from its centre, and the mean there.
static Vec3 centroid_of(const Reduction *reduction, const CellSums *cell) {
    return (Vec3){cell->x / cell->weight / reduction->x.step,
                  cell->y / cell->weight / reduction->y.step, cell->z / cell->weight};
}

static float value_at_centre(const Piece *piece, int col, int row) {
    const CellSums *cell = &piece->moments[region_index(piece->cells, col, row)];
    if (!cell->is_valid)
        return NAN;
    if (fabs(cell->x) + fabs(cell->y) <= SNAP * cell->weight)
        return (float)(cell->z / cell->weight);
    Vec3 own = centroid_of(piece->reduction, cell);
    Region around = region_overlap((Region){col - 1, row - 1, 3, 3}, piece->cells);
    PlaneFit fit = {0};
    for (int r = around.row; r < around.row + around.rows; r++)
        for (int c = around.col; c < around.col + around.cols; c++) {
            const CellSums *other = &piece->moments[region_index(piece->cells, c, r)];
            if (other->weight == 0)
                continue;
            Vec3 to_other = vec3_sub(centroid_of(piece->reduction, other), own);
            plane_fit_add(&fit, c - col + to_other.x, r - row + to_other.y, to_other.z);
        }
    return (float)(own.z + plane_fit_rise(&fit, -own.x, -own.y));
}

// Whether or not it succeeds, call piece_free.
static bool piece_sum(Piece *piece, const Reduction *reduction, Region inner, Error *error) {
    Region lattice = {.cols = reduction->x.cells, .rows = reduction->y.cells};
    Region cells = region_grown(inner, 1);
    cells = region_overlap(cells, lattice);
    Region fine;
    find_fine_range(&reduction->x, cells.col, cells.cols, &fine.col, &fine.cols);
    find_fine_range(&reduction->y, cells.row, cells.rows, &fine.row, &fine.rows);
    size_t width = (size_t)fine.cols;
    *piece = (Piece){.reduction = reduction, .cells = cells, .fine = fine};
    piece->moments = allocate(region_samples(cells), sizeof(CellSums), error);
    piece->col_spans = allocate((size_t)cells.cols, sizeof(Span), error);
    piece->values = allocate(area_of(fine.cols, band_rows_of(fine)), sizeof(float), error);
    piece->sums.weight = allocate(3 * width, sizeof(double), error);
    if (!piece->moments || !piece->col_spans || !piece->values || !piece->sums.weight)
        return false;
    piece->sums.y = piece->sums.weight + width;
    piece->sums.z = piece->sums.y + width;
    for (int col = 0; col < cells.cols; col++)
        piece->col_spans[col] = span_of(&reduction->x, cells.col + col);
    if (region_samples(fine) == 0)
        return true;
    return sum_cells(piece, error);
}

static void piece_free(Piece *piece) {
    free(piece->moments);
    free(piece->col_spans);
    free(piece->values);
    free(piece->sums.weight);
}

bool reduce(const Reduction *reduction, Region region, float *out, Error *error) {
    Blocks pieces = {.region = {.cols = region.cols, .rows = region.rows},
                     .cols = min_int(region.cols, 2 * PIECE_CELLS / LEAST_PIECE_ROWS)};
    pieces.rows = max_int(PIECE_CELLS / pieces.cols, LEAST_PIECE_ROWS);
    for (int i = 0; i < blocks_count(&pieces); i++) {
        Region inner = blocks_at(&pieces, i);
        inner.col += region.col;
        inner.row += region.row;
        Piece piece;
        if (!piece_sum(&piece, reduction, inner, error)) {
            piece_free(&piece);
            return false;
        }
        for (int row = inner.row; row < inner.row + inner.rows; row++)
            for (int col = inner.col; col < inner.col + inner.cols; col++)
                out[region_index(region, col, row)] = value_at_centre(&piece, col, row);
        piece_free(&piece);
    }
    return true;
}
