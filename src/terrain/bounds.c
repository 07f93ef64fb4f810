// Settles the heights on the grid: what they count from, how far they reach, and where the floor
// is.
#include "base/memory.h"
#include "platform/threads.h"
#include "terrain/loader.h"

// Heights count from an offset if that makes them at least so many times smaller, which is four
// more bits of a float.
static const double WORTHWHILE_GAIN = 16;

// The scratch files of resampled maps may take so many times the memory for holding maps.
enum { SCRATCH_PER_HELD = 32 };

// How far the maps' heights reach from a level, at most.
static double reach_from(const Loader *loader, double level_m) {
    double reach_m = 0;
    for (int map = 0; map < loader->count; map++) {
        const MapFacts *facts = &loader->terrain->facts[map];
        if (!loader->inputs[map].is_change)
            reach_m =
                fmax(reach_m, fmax(fabs(facts->min_m - level_m), fabs(facts->max_m - level_m)));
    }
    return reach_m;
}

static void choose_base(const Loader *loader) {
    double shift_m = 0;
    for (int map = 0; map < loader->count; map++) {
        const Input *input = &loader->inputs[map];
        if (!input->is_change && fabs(input->conversion.shift) > fabs(shift_m))
            shift_m = input->conversion.shift;
    }
    if (reach_from(loader, 0) <= WORTHWHILE_GAIN * reach_from(loader, shift_m))
        return;
    loader->terrain->base_m = shift_m;
    for (int map = 0; map < loader->count; map++)
        if (!loader->inputs[map].is_change)
            loader->inputs[map].conversion.shift -= shift_m;
}

static Blocks bands_of(const Grid *grid) {
    return (Blocks){.region = grid_region(grid),
                    .cols = grid->cols,
                    .rows = max_int(BLOCK_SAMPLES / grid->cols, 1)};
}

// Converts a block of whole rows of every map.
static void convert_band(void *context, int index) {
    const Loader *loader = context;
    float *const *held = loader->terrain->held;
    Blocks bands = bands_of(&loader->terrain->grid);
    Region band = blocks_at(&bands, index);
    size_t start = index_of(0, band.row, band.cols);
    for (int map = 0; map < loader->count; map++) {
        const Input *input = &loader->inputs[map];
        float *values = held[map] + start;
        input_convert(input, values, region_samples(band));
        plane_add(&input->lift, band, values);
        if (input->is_change)
            add_change(held[map - 1] + start, values, values, region_samples(band));
    }
}

// The range of a map that lies on the grid follows from its scan, as a conversion keeps the order.
static Range range_from_scan(const Input *input, const Grid *grid) {
    Range range = EMPTY_RANGE;
    if (!range_is_empty(input->scan.inner)) {
        float ends[2] = {input->scan.inner.low, input->scan.inner.high};
        input_convert(input, ends, 2);
        range = range_of(ends, 2);
    }
    size_t off_the_map = grid_samples(grid) - region_samples(input->resampler.part);
    range.voids = input->scan.inner.voids + off_the_map;
    return range;
}

// Any other takes a pass, since a sample that continues a slope may lie outside its source's range.
// What the pass resamples is saved in a scratch file, if there is room.
typedef struct {
    const Loader *loader;
    int map;
    double share; // of the progress
    ScratchGrid saved;
    atomic_bool is_saving;
    Lock lock;
    Range range;
} RangePass;

static bool add_block(void *context, int index, Error *error) {
    RangePass *pass = context;
    const Loader *loader = pass->loader;
    Region block = terrain_block(loader->terrain, index);
    float *values = allocate(region_samples(block), sizeof *values, error);
    if (!values)
        return false;
    bool ok = inputs_read(loader->inputs, pass->map, block, values, loader->progress, error);
    Range range = range_of(values, region_samples(block));
    Error no_room;
    if (ok && pass->is_saving && !scratch_grid_write(&pass->saved, block, values, &no_room))
        pass->is_saving = false;
    free(values);
    if (!ok)
        return false;
    lock_take(&pass->lock);
    pass->range = range_join(pass->range, range);
    lock_release(&pass->lock);
    return progress_advance(loader->progress, pass->share, error);
}

static bool is_worth_saving(const Loader *loader, int map) {
    size_t bytes = 0; // of the resampled maps up to this one
    for (int i = 0; i <= map; i++)
        if (!input_is_verbatim(&loader->inputs[i]))
            bytes += grid_samples(&loader->terrain->grid) * sizeof(float);
    return !input_is_verbatim(&loader->inputs[map]) &&
           bytes / SCRATCH_PER_HELD <= loader->hold_bytes;
}

static bool range_by_pass(const Loader *loader, int map, Range *range, Error *error) {
    int blocks = terrain_block_count(loader->terrain);
    RangePass pass = {.loader = loader,
                      .map = map,
                      .share = 1.0 / blocks,
                      .saved.region = grid_region(&loader->terrain->grid),
                      .lock = LOCK_INITIALISER,
                      .range = EMPTY_RANGE};
    if (is_worth_saving(loader, map))
        pass.is_saving = scratch_grid_open(&pass.saved);
    progress_begin(loader->progress, "Resampling");
    bool ok = parallel_try(blocks, add_block, &pass, error);
    progress_end(loader->progress);
    if (ok && pass.is_saving) {
        loader->inputs[map].finished = pass.saved;
        input_release(&loader->inputs[map]);
    } else {
        scratch_close(&pass.saved.file);
    }
    *range = pass.range;
    return ok;
}

static bool find_range(const Loader *loader, int map, Range *range, Error *error) {
    const Terrain *terrain = loader->terrain;
    const Input *input = &loader->inputs[map];
    bool is_as_scanned =
        input_is_verbatim(input) && !input->is_change && plane_is_zero(&input->lift);
    if (input->scan_bounds_grid && is_as_scanned)
        *range = range_from_scan(input, &terrain->grid);
    else if (terrain->held[map])
        *range = range_of(terrain->held[map], grid_samples(&terrain->grid));
    else
        return range_by_pass(loader, map, range, error);
    return true;
}

// Whether the flat plane lies at the lowest ground, and not at 0.
static bool has_absolute_heights(const Loader *loader) {
    for (int map = 0; map < loader->count; map++) {
        const MapFacts *facts = &loader->terrain->facts[map];
        if (facts->offset_m != 0 || (!facts->is_relative && !loader->inputs[map].is_change))
            return true;
    }
    return false;
}

static bool set_bounds(const Loader *loader, const Range *on_grid, Error *error) {
    Terrain *terrain = loader->terrain;
    Range all = EMPTY_RANGE;
    for (int map = 0; map < loader->count; map++)
        all = range_join(all, on_grid[map]);
    if (range_is_empty(all)) {
        if (!terrain->is_preview)
            return fail(error, "%s: has no valid samples on the grid", loader->inputs[0].name);
        all = (Range){0}; // there may be some between those that were picked
    }
    for (int map = 0; map < loader->count; map++)
        if (range_is_empty(on_grid[map]) && !terrain->is_preview)
            notices_add(loader->notices, "%s: has no valid samples on the grid",
                        loader->inputs[map].name);
    double lowest_m = terrain->base_m + all.low;
    terrain->floor_m = has_absolute_heights(loader) ? lowest_m : 0;
    terrain->lowest_ground_m = lowest_m;
    terrain->lowest_m = fmin(lowest_m, terrain->floor_m);
    terrain->top_m = fmax(terrain->base_m + all.high, terrain->floor_m);
    return true;
}

bool bounds_settle(Loader *loader, Range *on_grid, Error *error) {
    const Terrain *terrain = loader->terrain;
    choose_base(loader);
    if (terrain->held[0]) {
        Blocks bands = bands_of(&terrain->grid);
        parallel_for(blocks_count(&bands), convert_band, loader);
    }
    for (int map = 0; map < loader->count; map++)
        if (!find_range(loader, map, &on_grid[map], error))
            return false;
    return set_bounds(loader, on_grid, error);
}
