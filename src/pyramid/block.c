#include "pyramid/block.h"

#include "base/memory.h"

// One allocation holds all the planes. It is not cleared, since every item is written anyway.
bool block_create(Block *block, int level, Region region, Error *error) {
    size_t count = area_of(region.cols, region.rows);
    size_t float_planes = level > 0 ? 4 : 3;
    Region nodes = nodes_of(region);
    size_t node_count = area_of(nodes.cols, nodes.rows);
    *block = (Block){.level = level, .region = region};
    block->heights =
        malloc(count * (float_planes * sizeof(float) + 1) + node_count * sizeof(Bounds));
    if (!block->heights)
        return fail_memory(error);
    block->east = block->heights + count;
    block->south = block->east + count;
    block->errors = level > 0 ? block->south + count : NULL;
    block->bounds = (Bounds *)(block->heights + float_planes * count);
    block->voids = (uint8_t *)(block->bounds + node_count);
    return true;
}

void block_free(Block *block) {
    free(block->heights);
    *block = (Block){0};
}

VECTORISED static void pick_samples(const Block *coarse, const Block *fine, int row) {
    int last = coarse->region.cols - 1;
    int fine_last = fine->region.cols - 1;
    size_t from = index_of(0, min_int(2 * row, fine->region.rows - 1), fine->region.cols);
    size_t to = index_of(0, row, coarse->region.cols);
    const float *fine_heights = fine->heights + from;
    const uint8_t *fine_voids = fine->voids + from;
    float *restrict heights = coarse->heights + to;
    uint8_t *restrict voids = coarse->voids + to;
    for (ptrdiff_t col = 0; col < last; col++)
        heights[col] = fine_heights[2 * col];
    for (ptrdiff_t col = 0; col < last; col++)
        voids[col] = fine_voids[2 * col];
    heights[last] = fine_heights[fine_last];
    voids[last] = fine_voids[fine_last];
}

VECTORISED void halve_rows(const float *upper, const float *lower, int fine_cols, int coarse_cols,
                           float *restrict out) {
    int pairs = fine_cols / 2;
    for (ptrdiff_t col = 0; col < pairs; col++)
        out[col] =
            mean_of_valid(upper[2 * col], upper[2 * col + 1], lower[2 * col], lower[2 * col + 1]);
    if (pairs < coarse_cols)
        out[pairs] = mean_of_valid(upper[fine_cols - 1], lower[fine_cols - 1], NAN, NAN);
}

static void grow_errors(const Block *coarse, const Block *fine, const size_t fine_rows[2],
                        int row) {
    int cols = coarse->region.cols;
    float *errors = coarse->errors + index_of(0, row, cols);
    memset(errors, 0, (size_t)cols * sizeof *errors);
    if (!fine->errors)
        return;
    const float *upper = fine->errors + fine_rows[0];
    const float *lower = fine->errors + fine_rows[1];
    for (ptrdiff_t col = 0; col < cols - 1; col++) {
        float west = max_float(upper[2 * col], lower[2 * col]);
        float east = max_float(upper[2 * col + 1], lower[2 * col + 1]);
        errors[col] = ERROR_GROWTH * max_float(west, east);
    }
}

static void join_bounds(const Block *coarse, const Block *fine) {
    Region parents = nodes_of(coarse->region);
    Region children = nodes_of(fine->region);
    for (size_t i = 0; i < area_of(parents.cols, parents.rows); i++)
        coarse->bounds[i] = (Bounds){.low = INFINITY, .high = -INFINITY};
    for (int row = 0; row < children.rows; row++)
        for (int col = 0; col < children.cols; col++) {
            Bounds child = fine->bounds[index_of(col, row, children.cols)];
            Bounds *parent = &coarse->bounds[index_of(col / 2, row / 2, parents.cols)];
            parent->low = min_float(parent->low, child.low);
            parent->high = max_float(parent->high, child.high);
            parent->covers |= child.covers;
        }
}

bool block_halve(Block *coarse, const Block *fine, Error *error) {
    Region from = fine->region;
    Region to = {.col = from.col / 2,
                 .row = from.row / 2,
                 .cols = level_samples(from.cols, 1),
                 .rows = level_samples(from.rows, 1)};
    if (!block_create(coarse, fine->level + 1, to, error))
        return false;
    for (int row = 0; row < to.rows; row++) {
        size_t rows[2] = {index_of(0, min_int(2 * row, from.rows - 1), from.cols),
                          index_of(0, min_int(2 * row + 1, from.rows - 1), from.cols)};
        size_t out = index_of(0, row, to.cols);
        pick_samples(coarse, fine, row);
        halve_rows(fine->east + rows[0], fine->east + rows[1], from.cols, to.cols,
                   coarse->east + out);
        halve_rows(fine->south + rows[0], fine->south + rows[1], from.cols, to.cols,
                   coarse->south + out);
        grow_errors(coarse, fine, rows, row);
    }
    join_bounds(coarse, fine);
    return true;
}

// One row of coarse cells, spread out to a value for each fine column so that the loop over the
// samples vectorises. At (u, v) in a cell the height is north + drop * v + twist * min(u, v), which
// is cell_interpolate with its terms gathered.
typedef struct {
    int cols;
    float *u, *north, *drop, *twist;
    // The largest so far: of the distance to a fine sample, and of the fine cells' own errors.
    float *error, *inherited;
} CellRow;

// How far a sample lies from one end of its coarse cell to the other. The last cell may be narrow.
static float share_across(int sample, int level, int coarse_level, int grid_samples) {
    int last = grid_samples - 1;
    int at = min_int(sample << level, last);
    int start = min_int(at, last - 1) >> coarse_level << coarse_level;
    return (float)(at - start) / (float)min_int(1 << coarse_level, last - start);
}

VECTORISED static void spread_cells(const CellRow *cells, const float *upper, const float *lower,
                                    int stride) {
    int last = cells->cols - 1;
    for (int west = 0; west < last; west += stride) {
        int east = min_int(west + stride, last);
        float rise = upper[east] - upper[west];
        float drop = lower[west] - upper[west];
        float twist = lower[east] - lower[west] - rise;
        for (int col = west; col < east; col++) {
            cells->north[col] = upper[west] + rise * cells->u[col];
            cells->drop[col] = drop;
            cells->twist[col] = twist;
        }
    }
    cells->north[last] = upper[last];
    cells->drop[last] = lower[last] - upper[last];
    cells->twist[last] = 0;
}

// A void of level 0 is not drawn, so it sets no error. One of a higher level may have ground beside
// it that no sample shows, so there the filler counts.
VECTORISED static void compare_row(const CellRow *cells, const Block *fine, int row, float v) {
    size_t start = index_of(0, row, cells->cols);
    const float *heights = fine->heights + start;
    const uint8_t *voids = fine->voids + start;
    uint8_t unseen = fine->level == 0;
    float *restrict errors = cells->error;
    for (int col = 0; col < cells->cols; col++) {
        float above_north = cells->drop[col] * v + cells->twist[col] * min_float(cells->u[col], v);
        float error = fabsf(heights[col] - cells->north[col] - above_north);
        errors[col] = max_float(voids[col] & unseen ? 0 : error, errors[col]);
    }
    for (int col = 0; fine->errors && col < cells->cols; col++)
        cells->inherited[col] = max_float(fine->errors[start + (size_t)col], cells->inherited[col]);
}

// At the grid's edge a coarse cell may be oblong, and then its diagonal cuts through fine cells.
// The fold there can hide between their corners, which are all that is compared.
static float hidden_fold(const CellRow *cells, int west, float fine_v) {
    float fine_u = cells->u[west + 1];
    return fine_u == fine_v ? 0 : fabsf(cells->twist[west]) * min_float(fine_u, fine_v);
}

// `fine_v` is a fine cell's share of the coarse one's height; or 0 if there is no ground between
// the fine samples to answer for.
static void record_errors(const CellRow *cells, int stride, float fine_v, float *errors) {
    int last = cells->cols - 1;
    for (int west = 0; west < last; west += stride) {
        float most = 0, inherited = 0;
        for (int col = west; col <= min_int(west + stride, last); col++) {
            most = max_float(cells->error[col], most);
            inherited = max_float(cells->inherited[col], inherited);
        }
        *errors = max_float(most + inherited + hidden_fold(cells, west, fine_v), *errors);
        errors++;
    }
}

bool block_measure(Block *coarse, const Block *fine, const Grid *grid, Error *error) {
    Region region = fine->region;
    size_t cols = (size_t)region.cols;
    float *memory = allocate(6 * cols, sizeof *memory, error);
    if (!memory)
        return false;
    CellRow cells = {.cols = region.cols,
                     .u = memory,
                     .north = memory + cols,
                     .drop = memory + 2 * cols,
                     .twist = memory + 3 * cols,
                     .error = memory + 4 * cols,
                     .inherited = memory + 5 * cols};
    for (int col = 0; col < region.cols; col++)
        cells.u[col] = share_across(region.col + col, fine->level, coarse->level, grid->cols);
    int stride = 1 << (coarse->level - fine->level);
    for (int north = 0; north < region.rows - 1; north += stride) {
        int south = min_int(north + stride, region.rows - 1);
        spread_cells(&cells, fine->heights + index_of(0, north, region.cols),
                     fine->heights + index_of(0, south, region.cols), stride);
        memset(cells.error, 0, cols * sizeof(float));
        memset(cells.inherited, 0, cols * sizeof(float));
        for (int row = north; row < south; row++)
            compare_row(&cells, fine, row,
                        share_across(region.row + row, fine->level, coarse->level, grid->rows));
        compare_row(&cells, fine, south, 1);
        float fine_v = share_across(region.row + north + 1, fine->level, coarse->level, grid->rows);
        record_errors(&cells, stride, fine->level > 0 ? fine_v : 0,
                      coarse->errors + index_of(0, north / stride, coarse->region.cols));
    }
    free(memory);
    return true;
}
