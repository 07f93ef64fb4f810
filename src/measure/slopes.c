// Central differences, and one-sided ones at the edges of the block.
#include "measure/slopes.h"

#include "terrain/regions.h"

static const float STEEPEST = 3;

// Where a run of samples finds its neighbours, and one over the distance between those.
typedef struct {
    ptrdiff_t west, east, north, south;
    float per_cols, per_rows;
    float per_cell_x2, per_cell_z2; // one over the squares of the cell's sides
} Stencil;

VECTORISED static void find_run(const float *restrict after, const float *restrict d, Stencil at,
                                int count, float *restrict east, float *restrict south,
                                float *restrict steepness, float *restrict shared) {
    for (int i = 0; i < count; i++) {
        // Half of what d rises, by which the later map is steeper than the mean, and the earlier
        // less.
        float half_x = (d[i + at.east] - d[i + at.west]) * at.per_cols / 2;
        float half_z = (d[i + at.south] - d[i + at.north]) * at.per_rows / 2;
        float x = (after[i + at.east] - after[i + at.west]) * at.per_cols - half_x;
        float z = (after[i + at.south] - after[i + at.north]) * at.per_rows - half_z;
        float square = x * x * at.per_cell_x2 + z * z * at.per_cell_z2;
        float apart = half_x * half_x * at.per_cell_x2 + half_z * half_z * at.per_cell_z2;
        bool is_known = square + apart + 0 * d[i] < INFINITY;
        east[i] = is_known ? x : 0;
        south[i] = is_known ? z : 0;
        steepness[i] = is_known ? min_float(square, STEEPEST) : 0;
        shared[i] = is_known ? clamp_float(square - apart, -STEEPEST, STEEPEST) : 0;
    }
}

static void find_part(const Slopes *slopes, const DifferenceBlock *block, Stencil stencil,
                      size_t first, int count) {
    find_run(block->after + first, block->d + first, stencil, count, slopes->east + first,
             slopes->south + first, slopes->steepness + first, slopes->shared + first);
}

static void find_row(const Slopes *slopes, const DifferenceBlock *block, Stencil stencil, int row) {
    int cols = block->region.cols;
    size_t first = index_of(0, row, cols);
    stencil.north = row > 0 ? -cols : 0;
    stencil.south = row + 1 < block->region.rows ? cols : 0;
    stencil.per_rows = stencil.north && stencil.south ? 0.5F : 1;
    stencil.per_cols = 1;
    stencil.east = cols > 1;
    find_part(slopes, block, stencil, first, 1);
    if (cols == 1)
        return;
    stencil.west = -1;
    stencil.east = 0;
    find_part(slopes, block, stencil, first + (size_t)cols - 1, 1);
    stencil.east = 1;
    stencil.per_cols = 0.5F;
    find_part(slopes, block, stencil, first + 1, cols - 2);
}

bool slopes_find(Slopes *slopes, const Grid *grid, const DifferenceBlock *block, Error *error) {
    size_t count = region_samples(block->region);
    float *values = malloc(4 * count * sizeof *values);
    *slopes = (Slopes){0};
    if (!values)
        return fail_memory(error);
    *slopes = (Slopes){.east = values,
                       .south = values + count,
                       .steepness = values + 2 * count,
                       .shared = values + 3 * count};
    Stencil stencil = {.per_cell_x2 = (float)(1 / (grid->cell_x * grid->cell_x)),
                       .per_cell_z2 = (float)(1 / (grid->cell_z * grid->cell_z))};
    for (int row = 0; row < block->region.rows; row++)
        find_row(slopes, block, stencil, row);
    return true;
}

void slopes_free(Slopes *slopes) {
    free(slopes->east);
    *slopes = (Slopes){0};
}
