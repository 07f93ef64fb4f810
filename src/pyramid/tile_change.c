#include "pyramid/tile_change.h"

#include "base/memory.h"
#include "pyramid/mipmaps.h"

static bool is_void(const Tile *tile, size_t texel) {
    return tile->voids && tile->voids[texel] & VOID_HERE;
}

// Means over different samples would differ by the slope between them, so where either map has a
// void under the texel, it takes the change at the one sample that both have.
static float change_at(const Tile *before, const Tile *after, size_t texel) {
    float mean = before->means ? after->means[texel] - before->means[texel] : NAN;
    if (!isnan(mean))
        return mean;
    if (is_void(before, texel) || is_void(after, texel))
        return NAN;
    return after->heights[texel] - before->heights[texel];
}

float *tile_change(const Tile *before, const Tile *after, Error *error) {
    int cols = before->texels.cols, rows = before->texels.rows;
    size_t count = area_of(cols, rows);
    size_t mipmapped = count + count / 3;
    float *mipmaps = allocate(mipmapped + count, sizeof *mipmaps, error);
    if (!mipmaps)
        return NULL;
    float *plane = mipmaps + mipmapped;
    for (size_t i = 0; i < count; i++)
        plane[i] = change_at(before, after, i);
    float *out = mipmaps;
    for (int mipmap = 0; mipmap < SLOPE_MIPMAPS; mipmap++, cols /= 2, rows /= 2) {
        for (int row = 0; row < rows; row++)
            for (int col = 0; col < cols; col++) {
                float change = plane[index_of(col, row, cols)];
                *out++ = isnan(change) ? mipmap_dilated(plane, cols, rows, col, row) : change;
            }
        mipmap_halve(plane, cols, rows);
    }
    return mipmaps;
}
