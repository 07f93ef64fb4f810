#include "jobs/export/heights.h"

#include "base/memory.h"

// Black and white. They are the same for every pose, so that several exports share a scale.
static HeightRange choose_levels(const Terrain *terrain, const double span_m[2]) {
    if (!isnan(span_m[0]))
        return (HeightRange){.low_m = span_m[0], .high_m = span_m[1]};
    HeightRange stated = NO_HEIGHTS;
    bool all_relative = true;
    for (int map = 0; map < terrain->map_count; map++) {
        const MapFacts *facts = &terrain->facts[map];
        HeightRange own = {.low_m = facts->offset_m, .high_m = facts->offset_m + facts->height_m};
        stated = heights_range_join(stated, own);
        all_relative &= facts->is_relative;
    }
    HeightRange found = {.low_m = terrain->lowest_m, .high_m = terrain->top_m};
    if (all_relative) { // a float map may go past black or white
        double rounding_m = 1e-6 * (stated.high_m - stated.low_m);
        found.low_m += rounding_m;
        found.high_m -= rounding_m;
        return heights_range_join(stated, found);
    }
    if (found.high_m - found.low_m < 1e-6)
        found.high_m = found.low_m + 1;
    return found;
}

// Returns how many there were.
VECTORISED static size_t settle_voids(double *heights_m, size_t count, double filler_m) {
    size_t voids = 0;
    for (size_t i = 0; i < count; i++) {
        voids += isnan(heights_m[i]) != 0;
        heights_m[i] = isnan(heights_m[i]) ? filler_m : heights_m[i];
    }
    return voids;
}

// For free().
static double *read_heights(Heights *heights, Region region, Error *error) {
    double *heights_m = pose_grid_read(&heights->pose, region, heights->progress, error);
    if (!heights_m)
        return NULL;
    size_t count = region_samples(region);
    size_t voids = settle_voids(
        heights_m, count, heights->keeps_voids ? NAN : heights->pose.surface.terrain->floor_m);
    lock_take(&heights->lock);
    heights->voids += voids;
    heights->has_ground |= voids < count;
    lock_release(&heights->lock);
    return heights_m;
}

// Returns how many lay more than half a level beyond black or white.
VECTORISED static size_t quantise(const double *heights_m, size_t count, HeightRange levels,
                                  uint16_t *restrict out) {
    size_t clipped = 0;
    for (size_t i = 0; i < count; i++) {
        double share = (heights_m[i] - levels.low_m) / (levels.high_m - levels.low_m);
        out[i] = (uint16_t)(clamp(share, 0, 1) * UINT16_MAX + 0.5);
        clipped += fabs(share - 0.5) > 0.5 + 0.5 / UINT16_MAX;
    }
    return clipped;
}

static bool fill_levels(void *context, Region region, void *pixels, Error *error) {
    Heights *heights = context;
    double *heights_m = read_heights(heights, region, error);
    if (!heights_m)
        return false;
    size_t clipped = quantise(heights_m, region_samples(region), heights->range, pixels);
    free(heights_m);
    lock_take(&heights->lock);
    heights->clipped += clipped;
    lock_release(&heights->lock);
    return true;
}

PixelSource heights_as_levels(Heights *heights, const double span_m[2]) {
    heights->range = choose_levels(heights->pose.surface.terrain, span_m);
    return (PixelSource){.pixel_size = sizeof(uint16_t), .fill = fill_levels, .context = heights};
}

static bool fill_metres(void *context, Region region, void *pixels, Error *error) {
    Heights *heights = context;
    double *heights_m = read_heights(heights, region, error);
    if (!heights_m)
        return false;
    size_t count = region_samples(region);
    for (size_t i = 0; i < count; i++)
        ((float *)pixels)[i] = (float)heights_m[i];
    HeightRange range = heights_range(heights_m, count);
    free(heights_m);
    lock_take(&heights->lock);
    heights->range = heights_range_join(heights->range, range);
    lock_release(&heights->lock);
    return true;
}

PixelSource heights_as_metres(Heights *heights) {
    heights->range = NO_HEIGHTS;
    return (PixelSource){.pixel_size = sizeof(float), .fill = fill_metres, .context = heights};
}
