// How far a coarse level's triangles lie from the samples of a finer one. This is where building a
// pyramid spends its time, so it goes a row of coarse cells at a time, in loops that vectorise.
#include "base/memory.h"
#include "pyramid/block.h"

// One row of coarse cells, spread out to a value for each fine column. At (u, v) in a cell the
// height is north + drop * v + twist * min(u, v), which is cell_interpolate with its terms
// gathered.
typedef struct {
    const Block *fine;
    const Grid *grid;
    int coarse_level;
    bool skips_voids;
    float *u, *north, *drop, *twist;
    float *largest; // so far, in each column
} CellRow;

// How far a fine sample lies from one end of its coarse cell to the other. The grid's last cell may
// be narrow.
static float share_across(const CellRow *cells, int sample, int grid_samples) {
    int last = grid_samples - 1;
    int at = min_int(sample << cells->fine->level, last);
    int start = min_int(at, last - 1) >> cells->coarse_level << cells->coarse_level;
    return (float)(at - start) / (float)min_int(1 << cells->coarse_level, last - start);
}

static float share_down(const CellRow *cells, int row) {
    return share_across(cells, cells->fine->region.row + row, cells->grid->rows);
}

// The corners are among the fine samples: `upper` and `lower` are their rows.
static inline void spread_cells(const CellRow *cells, const float *upper, const float *lower,
                                ptrdiff_t first, ptrdiff_t count, ptrdiff_t width) {
    const float *u = cells->u;
    float *restrict north = cells->north;
    float *restrict drops = cells->drop;
    float *restrict twists = cells->twist;
    for (ptrdiff_t cell = 0; cell < count; cell++) {
        ptrdiff_t west = first + cell * width;
        float nw = upper[west];
        float rise = upper[west + width] - nw;
        float drop = lower[west] - nw;
        float twist = lower[west + width] - lower[west] - rise;
        for (ptrdiff_t i = 0; i < width; i++) {
            north[west + i] = nw + rise * u[west + i];
            drops[west + i] = drop;
            twists[west + i] = twist;
        }
    }
}

// A void's slope is NaN, which max_float passes over.
static inline void compare_row(const CellRow *cells, int row, float v) {
    int cols = cells->fine->region.cols;
    const float *heights = cells->fine->heights + index_of(0, row, cols);
    const float *slopes = cells->fine->east + index_of(0, row, cols);
    float *restrict largest = cells->largest;
    for (int col = 0; col < cols; col++) {
        float above_north = cells->drop[col] * v + cells->twist[col] * min_float(cells->u[col], v);
        float error = fabsf(heights[col] - cells->north[col] - above_north);
        if (cells->skips_voids)
            error += 0 * slopes[col];
        largest[col] = max_float(error, largest[col]);
    }
}

// Of each cell's columns, both sides included.
static inline void take_largest(const float *values, ptrdiff_t count, ptrdiff_t width,
                                float *restrict out) {
    for (ptrdiff_t cell = 0; cell < count; cell++) {
        float most = values[cell * width];
        for (ptrdiff_t i = 1; i <= width; i++)
            most = max_float(values[cell * width + i], most);
        out[cell] = most;
    }
}

static inline void largest_of_cells(const CellRow *cells, int stride, float *out) {
    int last = cells->fine->region.cols - 1;
    int whole = last / stride;
    take_largest(cells->largest, whole, stride, out);
    if (last % stride > 0)
        take_largest(cells->largest + last - last % stride, 1, last % stride, out + whole);
}

// Gives each coarse cell its distance from the fine samples between two rows.
static inline void measure_cells(const CellRow *cells, int north, int south, int stride,
                                 float *out) {
    int cols = cells->fine->region.cols, last = cols - 1;
    const float *upper = cells->fine->heights + index_of(0, north, cols);
    const float *lower = cells->fine->heights + index_of(0, south, cols);
    spread_cells(cells, upper, lower, 0, last / stride, stride);
    if (last % stride > 0)
        spread_cells(cells, upper, lower, last - last % stride, 1, last % stride);
    cells->north[last] = upper[last];
    cells->drop[last] = lower[last] - upper[last];
    memset(cells->largest, 0, (size_t)cols * sizeof(float));
    for (int row = north; row <= south; row++)
        compare_row(cells, row, row < south ? share_down(cells, row) : 1);
    largest_of_cells(cells, stride, out);
}

// The narrowest cells are the most numerous. With their width a constant, those loops vectorise
// too.
VECTORISED __attribute__((flatten)) static void measure_row(const CellRow *cells, int north,
                                                            int south, int stride, float *out) {
    if (stride == 2)
        measure_cells(cells, north, south, 2, out);
    else if (stride == 4)
        measure_cells(cells, north, south, 4, out);
    else if (stride == 8)
        measure_cells(cells, north, south, 8, out);
    else
        measure_cells(cells, north, south, stride, out);
}

// Above level 0 there is ground between the fine samples. It lies within the fine cells' own errors
// of them. And where a coarse cell at the grid's edge is oblong, its diagonal cuts through fine
// cells, and the fold there can hide between their corners.
static void add_unseen_errors(const CellRow *cells, int north, int south, int stride,
                              float *errors) {
    int cols = cells->fine->region.cols;
    float *restrict largest = cells->largest;
    memset(largest, 0, (size_t)cols * sizeof(float));
    for (int row = north; row < south; row++) {
        const float *own = cells->fine->errors + index_of(0, row, cols);
        for (int col = 0; col < cols; col++)
            largest[col] = max_float(own[col], largest[col]);
    }
    float fine_v = share_down(cells, north + 1);
    for (int west = 0; west < cols - 1; west += stride) {
        float inherited;
        take_largest(largest + west, 1, min_int(stride, cols - 1 - west) - 1, &inherited);
        float fine_u = cells->u[west + 1];
        float fold = fine_u == fine_v ? 0 : fabsf(cells->twist[west]) * min_float(fine_u, fine_v);
        *errors++ += inherited + fold;
    }
}

bool block_measure(Block *coarse, const Block *fine, const Grid *grid, Error *error) {
    Region region = fine->region;
    size_t cols = (size_t)region.cols;
    float *memory = allocate(6 * cols, sizeof *memory, error);
    if (!memory)
        return false;
    // A void of level 0 is not drawn. One of a higher level may have ground beside it that no
    // sample shows, so there the filler counts.
    CellRow cells = {.fine = fine,
                     .grid = grid,
                     .coarse_level = coarse->level,
                     .skips_voids = fine->level == 0 && block_has_voids(fine),
                     .u = memory,
                     .north = memory + cols,
                     .drop = memory + 2 * cols,
                     .twist = memory + 3 * cols,
                     .largest = memory + 4 * cols};
    float *measured = memory + 5 * cols;
    for (int col = 0; col < region.cols; col++)
        cells.u[col] = share_across(&cells, region.col + col, grid->cols);
    int stride = 1 << (coarse->level - fine->level);
    for (int north = 0; north < region.rows - 1; north += stride) {
        int south = min_int(north + stride, region.rows - 1);
        measure_row(&cells, north, south, stride, measured);
        if (fine->level > 0)
            add_unseen_errors(&cells, north, south, stride, measured);
        float *errors = coarse->errors + index_of(0, north / stride, coarse->region.cols);
        for (int col = 0; col < coarse->region.cols - 1; col++)
            errors[col] = max_float(measured[col], errors[col]);
    }
    free(memory);
    return true;
}
