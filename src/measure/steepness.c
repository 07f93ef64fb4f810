#include "measure/steepness.h"

#include "base/memory.h"
#include "platform/threads.h"
#include "terrain/regions.h"
#include "terrain/surface.h"

typedef struct {
    Surface surface;
    double limit; // a rise per metre
    Progress *progress;
    atomic_ullong valid, steep;
} SteepCount;

// `heights_m` has a border of one sample.
static void count_samples(SteepCount *count, const double *heights_m, Region bordered) {
    unsigned long long valid = 0, steep = 0;
    for (int row = 1; row < bordered.rows - 1; row++)
        for (int col = 1; col < bordered.cols - 1; col++) {
            const double *at = heights_m + index_of(col, row, bordered.cols);
            if (isnan(*at))
                continue;
            Slope slope = slope_among(at, bordered.cols, &count->surface.terrain->grid);
            valid++;
            steep += slope.x * slope.x + slope.z * slope.z > count->limit * count->limit;
        }
    count->valid += valid;
    count->steep += steep;
}

static bool count_block(void *context, int index, Error *error) {
    SteepCount *count = context;
    const Terrain *terrain = count->surface.terrain;
    Region block = terrain_block(terrain, index);
    Region bordered = region_grown(block, 1);
    double *heights_m = allocate(region_samples(bordered), sizeof *heights_m, error);
    if (!heights_m)
        return false;
    bool ok = surface_read(&count->surface, bordered, heights_m, error);
    if (ok)
        count_samples(count, heights_m, bordered);
    free(heights_m);
    return ok && progress_advance(count->progress, 1.0 / terrain_block_count(terrain), error);
}

bool steep_share_measure(double *share, const Terrain *terrain, int map, double limit_deg,
                         Progress *progress, Error *error) {
    SteepCount count = {.surface = surface_at(terrain, map + 1, 1),
                        .limit = tan(radians(limit_deg)),
                        .progress = progress};
    progress_begin(progress, "Measuring slopes");
    bool ok = parallel_try(terrain_block_count(terrain), count_block, &count, error);
    progress_end(progress);
    *share = count.valid > 0 ? (double)count.steep / (double)count.valid : 0;
    return ok;
}
