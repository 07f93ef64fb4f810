#include "pyramid/block.h"

#include "base/memory.h"

enum { FLOAT_PLANES = 5 };

size_t block_bytes(Region region) {
    Region nodes = nodes_of(region);
    return region_samples(region) * (FLOAT_PLANES * sizeof(float) + 1) +
           region_samples(nodes) * sizeof(Bounds);
}

// One allocation holds all the planes. It is not cleared, since every item is written anyway.
bool block_create(Block *block, int level, Region region, Error *error) {
    size_t count = region_samples(region);
    Region nodes = nodes_of(region);
    size_t node_count = region_samples(nodes);
    *block = (Block){.level = level, .region = region, .heights = malloc(block_bytes(region))};
    if (!block->heights)
        return fail_memory(error);
    block->east = block->heights + count;
    block->south = block->east + count;
    block->errors = block->south + count;
    block->means = block->errors + count;
    block->bounds = (Bounds *)(block->heights + FLOAT_PLANES * count);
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

// Most rows have no NaN, and the plain mean is much quicker.
VECTORISED void halve_rows(const float *upper, const float *lower, int fine_cols, int coarse_cols,
                           float *restrict out) {
    int pairs = fine_cols / 2;
    int has_nan = 0;
    for (ptrdiff_t col = 0; col < pairs; col++) {
        out[col] = (upper[2 * col] + upper[2 * col + 1] + lower[2 * col] + lower[2 * col + 1]) / 4;
        has_nan |= isnan(out[col]);
    }
    if (has_nan)
        for (ptrdiff_t col = 0; col < pairs; col++)
            out[col] = mean_of_valid(upper[2 * col], upper[2 * col + 1], lower[2 * col],
                                     lower[2 * col + 1]);
    if (pairs < coarse_cols)
        out[pairs] = mean_of_valid(upper[fine_cols - 1], lower[fine_cols - 1], NAN, NAN);
}

VECTORISED static void grow_errors(const Block *coarse, const Block *fine,
                                   const size_t fine_rows[2], int row) {
    int cols = coarse->region.cols;
    float *errors = coarse->errors + index_of(0, row, cols);
    memset(errors, 0, (size_t)cols * sizeof *errors);
    if (fine->level == 0)
        return;
    const float *upper = fine->errors + fine_rows[0];
    const float *lower = fine->errors + fine_rows[1];
    for (ptrdiff_t col = 0; col < cols - 1; col++) {
        float west = max_float(upper[2 * col], lower[2 * col]);
        float east = max_float(upper[2 * col + 1], lower[2 * col + 1]);
        errors[col] = ERROR_GROWTH * max_float(west, east);
    }
}

// `fine` is level 0, whose voids hold a filler, or has means of its own.
VECTORISED static void average_heights(const Block *coarse, const Block *fine,
                                       const size_t fine_rows[2], int row) {
    int last = fine->region.cols - 1, pairs = fine->region.cols / 2;
    const float *plane = fine->level == 0 ? fine->heights : fine->means;
    const float *upper = plane + fine_rows[0], *lower = plane + fine_rows[1];
    float *restrict means = coarse->means + index_of(0, row, coarse->region.cols);
    for (ptrdiff_t col = 0; col < pairs; col++)
        means[col] =
            (upper[2 * col] + upper[2 * col + 1] + lower[2 * col] + lower[2 * col + 1]) / 4;
    if (pairs < coarse->region.cols)
        means[pairs] = (upper[last] + lower[last]) / 2;
    if (fine->level > 0)
        return;
    for (int i = 0; i < 2; i++) {
        const uint8_t *voids = fine->voids + fine_rows[i];
        if (!memchr(voids, 1, (size_t)last + 1))
            continue;
        for (int col = 0; col <= last; col++)
            if (voids[col])
                means[col / 2] = NAN;
        if (voids[last])
            means[coarse->region.cols - 1] = NAN;
    }
}

static void join_bounds(const Block *coarse, const Block *fine) {
    Region parents = nodes_of(coarse->region);
    Region children = nodes_of(fine->region);
    for (size_t i = 0; i < region_samples(parents); i++)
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
        average_heights(coarse, fine, rows, row);
    }
    join_bounds(coarse, fine);
    return true;
}
