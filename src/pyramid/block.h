// A rectangle of one level of one map's pyramid, and how each level comes from the one below.
//
// Level L has every (1 << L)th sample of the grid, and always its last column and row. It is never
// measured on: its heights are picked, so that a vertex is at the same height at every level.
#pragma once

#include "shaders/constants.h"
#include "terrain/terrain.h"

enum { COVERS_GROUND = 1, COVERS_VOID = 2 };

// The ground under PATCH_CELLS by PATCH_CELLS cells of a level, border included.
typedef struct {
    float low, high; // of its valid samples at level 0, as terrain_read gives them
    int covers;      // COVERS_ bits
} Bounds;

// Zero is none. All planes but `bounds` have an item for each sample.
typedef struct {
    int level;
    Region region;  // samples of the level. It is on the grid, and starts at a node's corner
    float *heights; // a void holds a filler, so that no NaN reaches the GPU
    // The most that the cell south-east of the sample lies above or below the ground. Unset at
    // level 0, which is exact.
    float *errors;
    // The mean rise per metre of the valid samples in that cell; NaN if it has none.
    float *east, *south;
    float *means;   // of the heights in that cell; NaN if it has a void. Unset at level 0
    uint8_t *voids; // 1 for a void
    Bounds *bounds; // for each node
} Block;

// A cell's error is at least this many times its children's, which leaves them time to morph in.
#define ERROR_GROWTH 1.25F

// How many samples a level has along a side where level 0 has `samples`.
static inline int level_samples(int samples, int level) {
    return divide_up(samples - 1, 1 << level) + 1;
}

static inline Region level_region(const Grid *grid, int level) {
    return (Region){.cols = level_samples(grid->cols, level),
                    .rows = level_samples(grid->rows, level)};
}

// A region less its last column and row, where it has neighbours to leave those to.
static inline Region level_own_part(const Grid *grid, int level, Region region) {
    Region whole = level_region(grid, level);
    if (region.col + region.cols < whole.cols)
        region.cols--;
    if (region.row + region.rows < whole.rows)
        region.rows--;
    return region;
}

// The nodes whose cells lie between a region's samples.
static inline Region nodes_of(Region samples) {
    return (Region){.col = samples.col / PATCH_CELLS,
                    .row = samples.row / PATCH_CELLS,
                    .cols = divide_up(samples.cols - 1, PATCH_CELLS),
                    .rows = divide_up(samples.rows - 1, PATCH_CELLS)};
}

// The mean of those that are not NaN, or NaN.
static inline float mean_of_valid(float a, float b, float c, float d) {
    float sum = (isnan(a) ? 0 : a) + (isnan(b) ? 0 : b) + (isnan(c) ? 0 : c) + (isnan(d) ? 0 : d);
    return sum / (float)(!isnan(a) + !isnan(b) + !isnan(c) + !isnan(d));
}

// Averages the values of two rows that are not NaN into one of half the length, or one more.
void halve_rows(const float *upper, const float *lower, int fine_cols, int coarse_cols,
                float *restrict out);

// Of all the planes of a block of these samples.
size_t block_bytes(Region region);

// Gives it planes, with nothing in them yet. Whether or not it succeeds, call block_free.
bool block_create(Block *block, int level, Region region, Error *error);
void block_free(Block *block);

static inline bool block_has_voids(const Block *block) {
    return memchr(block->voids, 1, region_samples(block->region)) != NULL;
}

// finest.c: reads a block of level 0 from the terrain. Whether or not it succeeds, call block_free.
bool block_read(Block *block, const Terrain *terrain, int map, Region region, Error *error);

// Makes the next level up, from a block that starts at the corner of one of that level's nodes. The
// errors are only those that follow from ERROR_GROWTH. Whether or not it succeeds, call block_free.
bool block_halve(Block *coarse, const Block *fine, Error *error);

// errors.c: raises the errors to how far the block lies from a finer one over the same ground, plus
// that one's own errors.
bool block_measure(Block *coarse, const Block *fine, const Grid *grid, Error *error);
