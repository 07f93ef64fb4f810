#include "terrain/median.h"

// Samples along each side. They are few, because each may cost the decoding of a block of a file.
enum { SIDE = 12 };

bool median_ground_estimate(Terrain *terrain, Error *error) {
    double heights_m[SIDE * SIDE];
    int count = 0;
    for (int row = 0; row < SIDE; row++)
        for (int col = 0; col < SIDE; col++) {
            Region sample = {.col = (int)((col + 0.5) / SIDE * terrain->grid.cols),
                             .row = (int)((row + 0.5) / SIDE * terrain->grid.rows),
                             .cols = 1,
                             .rows = 1};
            int map = (row * (SIDE + 1) + col) % terrain->map_count; // in turn, along diagonals
            float height;
            if (!terrain_read(terrain, map, sample, &height, error))
                return false;
            if (!isnan(height))
                heights_m[count++] = terrain->base_m + height;
        }
    terrain->median_ground_m = count > 0 ? median_of(heights_m, count) : NAN;
    return true;
}
