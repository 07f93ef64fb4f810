// One map on the light map's grid.
#pragma once

#include "pyramid/pyramid.h"

// The light map's texels are the samples of one level of the pyramid; on a small map there are more
// between them, for crisper shadows. The first lies on the north-west corner.
typedef struct {
    int level;
    int finer; // texels to a cell of that level, each way
    Grid grid; // of the texels
} LightLayout;

// With at most so many cells a side, and so many texels to a cell.
LightLayout light_layout(const Grid *grid, int most_cells, int most_finer);

// How many of the terrain's cells lie between two texels.
static inline double light_stride(const LightLayout *layout) {
    return (double)(1 << layout->level) / layout->finer;
}

// Replaces each NaN with a smooth continuation of the values around it.
bool light_fill_voids(float *values, int cols, int rows, Error *error);

// Zero is none.
typedef struct {
    int map;
    bool is_transposed;
    float *heights;     // above the floor. Voids hold a smooth filler
    int16_t *occlusion; // occlusion.h's, in units of the next
    float occlusion_unit;
    uint8_t *voids; // 1 for a void; NULL if there are none
} LightLayer;

// Upright. Whether or not it succeeds, call light_layer_free.
bool light_layer_make(LightLayer *layer, const LightLayout *layout, const Pyramid *pyramid, int map,
                      Error *error);

// Swaps its rows and columns, unless they are as wanted. After a failure it can only be freed.
bool light_layer_turn(LightLayer *layer, const LightLayout *layout, bool is_transposed,
                      Error *error);
void light_layer_free(LightLayer *layer);

// Replaces a plane of items of 1, 2 or 4 bytes with its transpose. `is_transposed` is what it is
// now.
bool light_turn_plane(void *plane_address, size_t item_size, const LightLayout *layout,
                      bool is_transposed, Error *error);
