#include "terrain/scratch_grid.h"

bool scratch_grid_open(ScratchGrid *grid) {
    if (!scratch_can_spare((uint64_t)region_samples(grid->region) * sizeof(float)))
        return false;
    Error ignored;
    return scratch_open(&grid->file, &ignored);
}

// How many of a region's rows follow one another in the file.
static int rows_in_a_run(const ScratchGrid *grid, Region region) {
    return region.cols == grid->region.cols ? region.rows : 1;
}

static uint64_t offset_of(const ScratchGrid *grid, int col, int row) {
    return (uint64_t)region_index(grid->region, col, row) * sizeof(float);
}

bool scratch_grid_write(const ScratchGrid *grid, Region region, const float *values, Error *error) {
    int run = rows_in_a_run(grid, region);
    for (int row = 0; row < region.rows; row += run)
        if (!scratch_write(&grid->file, offset_of(grid, region.col, region.row + row),
                           values + index_of(0, row, region.cols),
                           area_of(region.cols, run) * sizeof *values, error))
            return false;
    return true;
}

bool scratch_grid_read(const ScratchGrid *grid, Region region, float *out, Error *error) {
    int run = rows_in_a_run(grid, region);
    for (int row = 0; row < region.rows; row += run)
        if (!scratch_read(&grid->file, offset_of(grid, region.col, region.row + row),
                          out + index_of(0, row, region.cols),
                          area_of(region.cols, run) * sizeof *out, error))
            return false;
    return true;
}
