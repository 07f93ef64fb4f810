#include "scene/rim.h"

#include "base/memory.h"

enum { MOST_SIDE = 129 };

// An island has sea along this share of its border, and this much of the map is sea or land.
static const double ISLAND_BORDER = 0.97, LEAST_SEA = 0.2, LEAST_LAND = 0.03;

// A sea that was surveyed or painted is level to within this share of the span of the heights.
static const double CALM = 0.002;

static const double MOST_OF_BORDER = 0.75;

// Ground comes down to sea level if its lowest is under this share of its highest.
static const double AT_SEA_LEVEL = 0.02;

// One map, in metres, with -INFINITY for its voids.
typedef struct {
    double heights[MOST_SIDE * MOST_SIDE];
    double border[4 * MOST_SIDE]; // in rising order
    int count, border_count;
    bool is_void_sea;
    float samples[MOST_SIDE * MOST_SIDE];
} CoarseMap;

static double share_above(const CoarseMap *coarse, double level_m) {
    int above = 0;
    for (int i = 0; i < coarse->count; i++)
        above += coarse->heights[i] > level_m;
    return (double)above / coarse->count;
}

// Adds the first of so many samples, or else the first that is not void, if there is one.
static void add_to_border(CoarseMap *coarse, int first, int step, int count) {
    for (int i = 0; i < count; i++) {
        double height_m = coarse->heights[first + i * step];
        if (coarse->is_void_sea || isfinite(height_m)) {
            coarse->border[coarse->border_count++] = height_m;
            return;
        }
    }
}

static void find_border(CoarseMap *coarse, Region region) {
    int cols = region.cols, rows = region.rows;
    coarse->border_count = 0;
    for (int row = 0; row < rows; row++) {
        add_to_border(coarse, row * cols, 1, cols);
        add_to_border(coarse, row * cols + cols - 1, -1, cols);
    }
    for (int col = 0; col < cols; col++) {
        add_to_border(coarse, col, cols, rows);
        add_to_border(coarse, (rows - 1) * cols + col, -cols, rows);
    }
    if (coarse->border_count == 0) // the ground is so sparse that this level missed it
        coarse->border[coarse->border_count++] = INFINITY;
    qsort(coarse->border, (size_t)coarse->border_count, sizeof(double), compare_doubles);
}

static bool read_coarse_map(CoarseMap *coarse, const Pyramid *pyramid, int map, Error *error) {
    const Terrain *terrain = pyramid->terrain;
    int level = 0;
    while (level_samples(max_int(terrain->grid.cols, terrain->grid.rows), level) > MOST_SIDE)
        level++;
    if (!pyramid_read_level(pyramid, map, level, coarse->samples, error))
        return false;
    Region region = level_region(&terrain->grid, level);
    coarse->count = region.cols * region.rows;
    for (int i = 0; i < coarse->count; i++) {
        float sample = coarse->samples[i];
        coarse->heights[i] = isnan(sample) ? -INFINITY : terrain->base_m + sample;
    }
    coarse->is_void_sea = share_above(coarse, -INFINITY) <= 1 - LEAST_SEA &&
                          terrain->lowest_ground_m < AT_SEA_LEVEL * terrain->top_m;
    find_border(coarse, region);
    return true;
}

static double border_quantile(const CoarseMap *coarse, double share) {
    return coarse->border[(int)(share * (coarse->border_count - 1))];
}

// Either the border is a level plain and nothing lies under it, or it is all below sea level.
static double find_sea(const CoarseMap *coarse, const Terrain *terrain) {
    double calm_m = CALM * (terrain->top_m - terrain->lowest_ground_m);
    double high_m = border_quantile(coarse, ISLAND_BORDER);
    if (isinf(border_quantile(coarse, 0.5)))
        return NAN; // it may as well be a beach that was clipped to an outline
    bool is_calm = high_m - terrain->lowest_ground_m <= calm_m;
    if (!is_calm && high_m >= 0)
        return NAN;
    double sea_m = is_calm ? high_m : 0;
    double land = share_above(coarse, sea_m + calm_m);
    return land >= LEAST_LAND && land <= 1 - LEAST_SEA ? sea_m : NAN;
}

bool rim_measure(Rim *rim, const Pyramid *pyramid, Error *error) {
    CoarseMap *coarse = allocate(1, sizeof *coarse, error);
    if (!coarse)
        return false;
    *rim = (Rim){.lowest_m = INFINITY, .surrounded_m = INFINITY, .sea_m = -INFINITY};
    for (int map = 0; map < pyramid->terrain->map_count; map++) {
        if (!read_coarse_map(coarse, pyramid, map, error)) {
            free(coarse);
            return false;
        }
        rim->lowest_m = fmin(rim->lowest_m, coarse->border[0]);
        rim->surrounded_m = fmin(rim->surrounded_m, border_quantile(coarse, MOST_OF_BORDER));
        double sea_m = find_sea(coarse, pyramid->terrain);
        if (isnan(sea_m) || sea_m > rim->sea_m)
            rim->sea_m = sea_m;
    }
    free(coarse);
    return true;
}
