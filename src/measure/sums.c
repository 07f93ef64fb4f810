// A sum is kept in several lanes, which take the samples in turn. The order of the additions is
// then fixed by the code, so the compiler may use vectors and the result is the same without them.
#include "measure/sums.h"

enum { LANES = 8, RUN = 1024 };

typedef struct {
    double of[SUM_COUNT][LANES];
    double samples[LANES]; // exact, as a region has few
    double min_m[LANES], max_m[LANES];
} Lanes;

static inline void add_sample(Lanes *lanes, int lane, double d, double area_m2,
                              double threshold_m) {
    double valid = isnan(d) ? 0 : 1;
    double known = isnan(d) ? 0 : d;
    double loss_area_m2 = known < -threshold_m ? area_m2 : 0;
    double gain_area_m2 = known > threshold_m ? area_m2 : 0;
    lanes->of[SUM_LOSS_M3][lane] -= known * loss_area_m2;
    lanes->of[SUM_GAIN_M3][lane] += known * gain_area_m2;
    lanes->of[SUM_LOSS_AREA_M2][lane] += loss_area_m2;
    lanes->of[SUM_GAIN_AREA_M2][lane] += gain_area_m2;
    lanes->of[SUM_AREA_M2][lane] += valid * area_m2;
    lanes->of[SUM_VOID_AREA_M2][lane] += (1 - valid) * area_m2;
    lanes->of[SUM_D][lane] += known;
    lanes->of[SUM_D_SQUARED][lane] += known * known;
    lanes->samples[lane] += valid;
    lanes->min_m[lane] = min_double(d, lanes->min_m[lane]);
    lanes->max_m[lane] = max_double(d, lanes->max_m[lane]);
}

VECTORISED static void add_run(Lanes *restrict lanes, const float *restrict d,
                               const double *restrict areas_m2, int count, double threshold_m) {
    int i = 0;
    for (; i + LANES <= count; i += LANES)
#pragma GCC unroll 1 // or it is unrolled first, and then not vectorised
        for (int lane = 0; lane < LANES; lane++)
            add_sample(lanes, lane, d[i + lane], areas_m2[i + lane], threshold_m);
    for (; i < count; i++)
        add_sample(lanes, 0, d[i], areas_m2[i], threshold_m);
}

// The areas of part of a row.
static void find_areas(const Terrain *terrain, int col, int row, int count, double *areas_m2) {
    const CellAreas *areas = &terrain->areas;
    if (!areas->m2) {
        for (int i = 0; i < count; i++)
            areas_m2[i] = terrain->grid.cell_x * terrain->grid.cell_z;
        return;
    }
    double nodes[MAX_AREA_NODES];
    cell_areas_along(areas, row / (terrain->grid.rows - 1.0), nodes);
    double nodes_per_col = (areas->cols - 1.0) / (terrain->grid.cols - 1);
    for (int i = 0; i < count; i++)
        areas_m2[i] = cell_area_between(areas, nodes, (col + i) * nodes_per_col);
}

double cell_area_at(const Terrain *terrain, Xy at) {
    double area_m2;
    find_areas(terrain, (int)clamp(at.x, 0, terrain->grid.cols - 1),
               (int)clamp(at.y, 0, terrain->grid.rows - 1), 1, &area_m2);
    return area_m2;
}

static Sums join_lanes(const Lanes *lanes) {
    Sums total = NO_SUMS;
    for (int lane = 0; lane < LANES; lane++) {
        Sums sums = {.samples = (uint64_t)lanes->samples[lane],
                     .min_m = lanes->min_m[lane],
                     .max_m = lanes->max_m[lane]};
        for (int sum = 0; sum < SUM_COUNT; sum++)
            sums.of[sum] = lanes->of[sum][lane];
        sums_merge(&total, &sums);
    }
    return total;
}

Sums sums_of(const Terrain *terrain, Region region, const float *d, const int *inside,
             double threshold_m) {
    Lanes lanes = {0};
    for (int lane = 0; lane < LANES; lane++) {
        lanes.min_m[lane] = INFINITY;
        lanes.max_m[lane] = -INFINITY;
    }
    double areas_m2[RUN];
    for (int row = 0; row < region.rows; row++)
        for (int col = 0; col < region.cols; col += RUN) {
            int count = min_int(RUN, region.cols - col);
            size_t first = index_of(col, row, region.cols);
            if (first == 0 || inside || terrain->areas.m2) // else they are as for the last run
                find_areas(terrain, region.col + col, region.row + row, count, areas_m2);
            for (int i = 0; inside && i < count; i++)
                areas_m2[i] = inside[first + (size_t)i] ? areas_m2[i] : 0;
            add_run(&lanes, d + first, areas_m2, count, threshold_m);
        }
    return join_lanes(&lanes);
}

void sums_merge(Sums *total, const Sums *more) {
    total->samples += more->samples;
    for (int sum = 0; sum < SUM_COUNT; sum++)
        total->of[sum] += more->of[sum];
    total->min_m = min_double(total->min_m, more->min_m);
    total->max_m = max_double(total->max_m, more->max_m);
}
