#include "terrain/regions.h"

#include <stdint.h>

static int blocks_along(int first, int count, int size) {
    return (first + count - 1) / size - first / size + 1;
}

int blocks_count(const Blocks *blocks) {
    Region region = blocks->region;
    if (region_samples(region) == 0)
        return 0;
    return blocks_along(region.col, region.cols, blocks->cols) *
           blocks_along(region.row, region.rows, blocks->rows);
}

Region blocks_at(const Blocks *blocks, int index) {
    Region region = blocks->region;
    int across = blocks_along(region.col, region.cols, blocks->cols);
    Region block = {.col = (region.col / blocks->cols + index % across) * blocks->cols,
                    .row = (region.row / blocks->rows + index / across) * blocks->rows,
                    .cols = blocks->cols,
                    .rows = blocks->rows};
    return region_overlap(block, region);
}

void region_paste(Region from, const float *values, Region to, float *out) {
    Region shared = region_overlap(from, to);
    for (int row = shared.row; row < shared.row + shared.rows; row++)
        memcpy(out + region_index(to, shared.col, row),
               values + region_index(from, shared.col, row), (size_t)shared.cols * sizeof *out);
}

// From the last row back, so that no row lands on one that has yet to move.
void region_pad(Region inner, Region outer, float *values) {
    size_t end = region_samples(outer);
    if (region_samples(inner) == end)
        return;
    for (int row = inner.row + inner.rows - 1; row >= inner.row; row--) {
        size_t start = region_index(outer, inner.col, row);
        memmove(values + start, values + region_index(inner, inner.col, row),
                (size_t)inner.cols * sizeof *values);
        size_t after = start + (size_t)inner.cols;
        fill_with_voids(values + after, end - after);
        end = start;
    }
    fill_with_voids(values, end);
}

// Where one of `parts` begins along a side of so many samples.
static int part_start(int samples, int parts, int part) {
    return (int)((int64_t)(samples - 1) * part / parts);
}

Region region_part(Region whole, int across, int down, int index) {
    div_t place = div(index, across);
    int west = part_start(whole.cols, across, place.rem);
    int east = part_start(whole.cols, across, place.rem + 1);
    int north = part_start(whole.rows, down, place.quot);
    int south = part_start(whole.rows, down, place.quot + 1);
    return (Region){.col = whole.col + west,
                    .row = whole.row + north,
                    .cols = east - west + 1,
                    .rows = south - north + 1};
}
