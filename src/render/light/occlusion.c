// Unsharp masking of the heights at four scales, with box blurs from running sums.
#include "render/light/occlusion.h"

#include <string.h>

#include "base/memory.h"
#include "platform/system.h"

enum { SCALES = 4, SCALE_STEP = 3, LANES = 16 };

// Averages LANES neighbouring lines over a window that narrows toward their ends, where a one-sided
// one would take a slope for a hollow. `sums` has room for count + 1 rows of LANES.
VECTORISED static void blur_lines(float *values, int count, size_t along, size_t across, int lanes,
                                  int radius, double (*restrict sums)[LANES]) {
    memset(sums[0], 0, sizeof sums[0]);
    for (int i = 0; i < count; i++)
        for (int lane = 0; lane < lanes; lane++)
            sums[i + 1][lane] = sums[i][lane] + values[(size_t)i * along + (size_t)lane * across];
    for (int i = 0; i < count; i++) {
        int reach = min_int(radius, min_int(i, count - 1 - i));
        double share = 1.0 / (2 * reach + 1);
        for (int lane = 0; lane < lanes; lane++)
            values[(size_t)i * along + (size_t)lane * across] =
                (float)((sums[i + reach + 1][lane] - sums[i - reach][lane]) * share);
    }
}

static void blur(float *values, const Grid *grid, double radius_m, double (*sums)[LANES]) {
    size_t width = (size_t)grid->cols;
    int across = (int)clamp(round(radius_m / grid->cell_x), 0, grid->cols);
    int down = (int)clamp(round(radius_m / grid->cell_z), 0, grid->rows);
    for (int row = 0; row < grid->rows; row += LANES)
        blur_lines(values + (size_t)row * width, grid->cols, 1, width,
                   min_int(LANES, grid->rows - row), across, sums);
    for (int col = 0; col < grid->cols; col += LANES)
        blur_lines(values + col, grid->rows, width, 1, min_int(LANES, grid->cols - col), down,
                   sums);
}

bool occlusion_measure(const float *heights, const Grid *grid, int finer, float *occlusion,
                       Error *error) {
    size_t count = grid_samples(grid);
    float *around = allocate_large(count, sizeof *around, error);
    double(*sums)[LANES] =
        allocate((size_t)max_int(grid->cols, grid->rows) + 1, sizeof *sums, error);
    if (!around || !sums) {
        free(around);
        free(sums);
        return false;
    }
    memcpy(around, heights, count * sizeof *around);
    memset(occlusion, 0, count * sizeof *occlusion);
    int finest = max_int(2 * finer, max_int(grid->cols, grid->rows) / 400);
    double radius_m = finest * fmax(grid->cell_x, grid->cell_z);
    for (int scale = 0; scale < SCALES; scale++) {
        blur(around, grid, radius_m, sums);
        float per_metre = (float)(1 / radius_m);
        for (size_t i = 0; i < count; i++)
            occlusion[i] += (around[i] - heights[i]) * per_metre;
        radius_m *= SCALE_STEP;
    }
    free(around);
    free(sums);
    return true;
}
