#include "pyramid/mipmaps.h"

#include "pyramid/tile.h"

float mipmap_dilated(const float *plane, int cols, int rows, int col, int row) {
    const float *here = plane + index_of(0, row, cols);
    const float *above = row > 0 ? here - cols : here;
    const float *below = row < rows - 1 ? here + cols : here;
    int west = max_int(col - 1, 0);
    int east = min_int(col + 1, cols - 1);
    float value = mean_of_valid(here[west], here[east], above[col], below[col]);
    if (isnan(value))
        value = mean_of_valid(above[west], above[east], below[west], below[east]);
    return isnan(value) ? 0 : value;
}

void mipmap_halve(float *plane, int cols, int rows) {
    float halved[MOST_TILE_SIDE];
    for (int row = 0; row < rows / 2; row++) {
        const float *upper = plane + index_of(0, 2 * row, cols);
        halve_rows(upper, upper + cols, cols, cols / 2, halved);
        memcpy(plane + index_of(0, row, cols / 2), halved, (size_t)(cols / 2) * sizeof *plane);
    }
}
