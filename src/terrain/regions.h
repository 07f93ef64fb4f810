// Cutting a region into blocks, and moving samples between regions.
#pragma once

#include <stdbool.h>

#include "base/maths.h"

// Blocks of one size, in rows, whose corners lie on multiples of that size. Those at the edges are
// cut to the region.
typedef struct {
    Region region;
    int cols, rows; // of a block
} Blocks;

int blocks_count(const Blocks *blocks);
Region blocks_at(const Blocks *blocks, int index);

// One of so many parts across and down, counted in rows from the north-west. They differ by a cell
// at most, and neighbours share the samples along their border.
Region region_part(Region whole, int across, int down, int index);

// Copies what two regions share, from an array that holds one to an array that holds the other.
void region_paste(Region from, const float *values, Region to, float *out);

// `values` has room for `outer`, and starts with the samples of `inner`, which lies within it or is
// empty. Moves those to their places, and makes the rest voids.
void region_pad(Region inner, Region outer, float *values);
