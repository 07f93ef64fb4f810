// Bicubic convolution, after Keys 1981, which is the Catmull-Rom spline along rows and then across.
#include "terrain/cubic.h"

#include "terrain/regions.h"

// Between the middle two of four values: the chord, less a bulge from the second differences at its
// ends. If an outer value is void, the bend is taken to be as at the other end.
static double spline(const double at[4], double t) {
    double first = at[0] - 2 * at[1] + at[2], second = at[1] - 2 * at[2] + at[3];
    if (isnan(first))
        first = isnan(second) ? 0 : second;
    if (isnan(second))
        second = first;
    return lerp(at[1], at[2], t) - t * (1 - t) / 2 * lerp(first, second, t);
}

static double in_cell(const double *heights_m, Region region, int col, int row, Xy point) {
    double along[4];
    for (int i = 0; i < 4; i++)
        along[i] = spline(heights_m + region_index(region, col - 1, row - 1 + i), point.x - col);
    return spline(along, point.y - row);
}

double cubic_among(const double *heights_m, Region region, Xy point) {
    Region cells = cells_at(point);
    for (int row = cells.row + cells.rows - 1; row >= cells.row; row--)
        for (int col = cells.col + cells.cols - 1; col >= cells.col; col--) {
            double height_m = in_cell(heights_m, region, col, row, point);
            if (!isnan(height_m))
                return height_m;
        }
    return NAN;
}
