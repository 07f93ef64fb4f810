#include "scene/rim.h"

#include "base/memory.h"

enum { MOST_SIDE = 129 };

// An island has sea along this share of its border, and this much of the map is sea or land.
static const double ISLAND_BORDER = 0.97, LEAST_SEA = 0.2, LEAST_LAND = 0.03;

// A sea that was surveyed or painted is level to within this share of the span of the heights.
static const double CALM = 0.002;

static const double MOST_OF_BORDER = 0.75;

// One map, in metres, with -INFINITY for its voids.
typedef struct {
    double heights[MOST_SIDE * MOST_SIDE];
    double border[4 * MOST_SIDE]; // in rising order
    int count, border_count;
    float samples[MOST_SIDE * MOST_SIDE];
} Outline;

static bool read_outline(Outline *outline, const Pyramid *pyramid, int map, Error *error) {
    const Terrain *terrain = pyramid->terrain;
    int level = 0;
    while (level_samples(max_int(terrain->grid.cols, terrain->grid.rows), level) > MOST_SIDE)
        level++;
    if (!pyramid_read_level(pyramid, map, level, outline->samples, error))
        return false;
    Region region = level_region(&terrain->grid, level);
    outline->count = outline->border_count = 0;
    for (int row = 0; row < region.rows; row++)
        for (int col = 0; col < region.cols; col++) {
            float sample = outline->samples[outline->count];
            double height_m = isnan(sample) ? -INFINITY : terrain->base_m + sample;
            outline->heights[outline->count++] = height_m;
            if (row == 0 || col == 0 || row == region.rows - 1 || col == region.cols - 1)
                outline->border[outline->border_count++] = height_m;
        }
    qsort(outline->border, (size_t)outline->border_count, sizeof(double), compare_doubles);
    return true;
}

static double border_quantile(const Outline *outline, double share) {
    return outline->border[(int)(share * (outline->border_count - 1))];
}

static double share_above(const Outline *outline, double level_m) {
    int above = 0;
    for (int i = 0; i < outline->count; i++)
        above += outline->heights[i] > level_m;
    return (double)above / outline->count;
}

// Either the border is a level plain and nothing lies under it, or it is all below sea level.
static double find_sea(const Outline *outline, const Terrain *terrain) {
    double calm_m = CALM * (terrain->top_m - terrain->lowest_ground_m);
    double high_m = border_quantile(outline, ISLAND_BORDER);
    if (isinf(border_quantile(outline, 0.5)))
        return NAN; // any survey that was clipped to an outline
    bool is_calm = high_m - terrain->lowest_ground_m <= calm_m;
    if (!is_calm && high_m >= 0)
        return NAN;
    double sea_m = is_calm ? high_m : 0;
    double land = share_above(outline, sea_m + calm_m);
    return land >= LEAST_LAND && land <= 1 - LEAST_SEA ? sea_m : NAN;
}

bool rim_measure(Rim *rim, const Pyramid *pyramid, Error *error) {
    Outline *outline = allocate(1, sizeof *outline, error);
    if (!outline)
        return false;
    *rim = (Rim){.lowest_m = INFINITY, .surrounded_m = INFINITY, .sea_m = -INFINITY};
    for (int map = 0; map < pyramid->terrain->map_count; map++) {
        if (!read_outline(outline, pyramid, map, error)) {
            free(outline);
            return false;
        }
        rim->lowest_m = fmin(rim->lowest_m, outline->border[0]);
        rim->surrounded_m = fmin(rim->surrounded_m, border_quantile(outline, MOST_OF_BORDER));
        double sea_m = find_sea(outline, pyramid->terrain);
        if (isnan(sea_m) || sea_m > rim->sea_m)
            rim->sea_m = sea_m;
    }
    free(outline);
    return true;
}
