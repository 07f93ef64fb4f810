// One map on the light map's grid.
#pragma once

#include "pyramid/pyramid.h"

// The light map's texels are the samples of one level of the pyramid; on a small map there are more
// between them, for crisper shadows. The first lies on the north-west corner.
typedef struct {
    int level;
    int finer;          // texels to a cell of that level, each way
    bool is_transposed; // its rows run north to south, since a sweep must cross the rows
    Grid grid;          // of the texels, as they are stored
} LightLayout;

// Upright, with at most so many cells a side, and so many texels to a cell.
LightLayout light_layout(const Grid *grid, int most_cells, int most_finer);
LightLayout light_layout_transposed(LightLayout upright);

// How many of the terrain's cells lie between two texels.
static inline double light_stride(const LightLayout *layout) {
    return (double)(1 << layout->level) / layout->finer;
}

// Replaces each NaN with a smooth continuation of the values around it.
bool light_fill_voids(float *values, int cols, int rows, Error *error);

// Zero is none.
typedef struct {
    bool is_filled;
    int map;
    float *heights; // above the floor. Voids hold a smooth filler
    float *occlusion;
    uint8_t *voids; // 1 for a void
    bool has_voids;
} LightLayer;

// Gives it a map, unless it has that one already. It serves one layout.
bool light_layer_fill(LightLayer *layer, const LightLayout *layout, const Pyramid *pyramid, int map,
                      Error *error);
void light_layer_free(LightLayer *layer);
