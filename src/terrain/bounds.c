// Settles the heights on the grid: what they count from, how far they reach, and where the floor
// is.
#include "base/memory.h"
#include "platform/threads.h"
#include "terrain/loading.h"

// Heights count from an offset if that makes them at least so many times smaller, which is four
// more bits of a float.
static const double WORTHWHILE_GAIN = 16;

// The scratch files of resampled maps may take so many times the memory for holding maps.
enum { SCRATCH_PER_HELD = 32 };

// How far the maps' heights reach from a level, at most.
static double reach_from(const Loading *loading, double level_m) {
    double reach_m = 0;
    for (int map = 0; map < loading->count; map++) {
        const MapFacts *facts = &loading->terrain->facts[map];
        if (!loading->inputs[map].is_change)
            reach_m =
                fmax(reach_m, fmax(fabs(facts->min_m - level_m), fabs(facts->max_m - level_m)));
    }
    return reach_m;
}

static void choose_base(const Loading *loading) {
    double shift_m = 0;
    for (int map = 0; map < loading->count; map++) {
        const Input *input = &loading->inputs[map];
        if (!input->is_change && fabs(input->conversion.shift) > fabs(shift_m))
            shift_m = input->conversion.shift;
    }
    if (reach_from(loading, 0) <= WORTHWHILE_GAIN * reach_from(loading, shift_m))
        return;
    loading->terrain->base_m = shift_m;
    for (int map = 0; map < loading->count; map++)
        if (!loading->inputs[map].is_change)
            loading->inputs[map].conversion.shift -= shift_m;
}

// Converts so many samples of every map.
static void convert_run(void *context, int index) {
    const Loading *loading = context;
    float *const *held = loading->terrain->held;
    size_t start = (size_t)index * BLOCK_SAMPLES;
    size_t left = grid_samples(&loading->terrain->grid) - start;
    size_t count = left < BLOCK_SAMPLES ? left : BLOCK_SAMPLES;
    for (int map = 0; map < loading->count; map++) {
        const Input *input = &loading->inputs[map];
        float *values = held[map] + start;
        input_convert(input, values, count);
        if (input->is_change)
            add_change(held[map - 1] + start, values, values, count);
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
    const Loading *loading;
    int map;
    double share; // of the progress
    ScratchGrid saved;
    atomic_bool is_saving;
    Lock lock;
    Range range;
} RangePass;

static bool add_block(void *context, int index, Error *error) {
    RangePass *pass = context;
    const Loading *loading = pass->loading;
    Region block = terrain_block(loading->terrain, index);
    float *values = allocate(region_samples(block), sizeof *values, error);
    if (!values)
        return false;
    bool ok = inputs_read(loading->inputs, pass->map, block, values, loading->progress, error);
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
    return progress_advance(loading->progress, pass->share, error);
}

static bool is_worth_saving(const Loading *loading, int map) {
    size_t bytes = 0; // of the resampled maps up to this one
    for (int i = 0; i <= map; i++)
        if (loading->inputs[i].resampler.method != RESAMPLE_COPY)
            bytes += grid_samples(&loading->terrain->grid) * sizeof(float);
    return loading->inputs[map].resampler.method != RESAMPLE_COPY &&
           bytes / SCRATCH_PER_HELD <= loading->hold_bytes;
}

static bool range_by_pass(const Loading *loading, int map, Range *range, Error *error) {
    int blocks = terrain_block_count(loading->terrain);
    RangePass pass = {.loading = loading,
                      .map = map,
                      .share = 1.0 / blocks,
                      .saved.region = grid_region(&loading->terrain->grid),
                      .lock = LOCK_INITIALISER,
                      .range = EMPTY_RANGE};
    Error no_room;
    if (is_worth_saving(loading, map))
        pass.is_saving = scratch_open(&pass.saved.file, &no_room);
    progress_begin(loading->progress, "Resampling");
    bool ok = parallel_try(blocks, add_block, &pass, error);
    progress_end(loading->progress);
    if (ok && pass.is_saving) {
        loading->inputs[map].finished = pass.saved;
        input_release(&loading->inputs[map]);
    } else {
        scratch_close(&pass.saved.file);
    }
    *range = pass.range;
    return ok;
}

static bool find_range(const Loading *loading, int map, Range *range, Error *error) {
    const Terrain *terrain = loading->terrain;
    const Input *input = &loading->inputs[map];
    if (input->scan_bounds_grid && !input->is_change)
        *range = range_from_scan(input, &terrain->grid);
    else if (terrain->held[map])
        *range = range_of(terrain->held[map], grid_samples(&terrain->grid));
    else
        return range_by_pass(loading, map, range, error);
    return true;
}

// Whether the flat plane lies at the lowest ground, and not at 0.
static bool has_absolute_heights(const Loading *loading) {
    for (int map = 0; map < loading->count; map++) {
        const MapFacts *facts = &loading->terrain->facts[map];
        if (facts->offset_m != 0 || (!facts->is_relative && !loading->inputs[map].is_change))
            return true;
    }
    return false;
}

static bool set_bounds(const Loading *loading, const Range *on_grid, Error *error) {
    Terrain *terrain = loading->terrain;
    Range all = EMPTY_RANGE;
    for (int map = 0; map < loading->count; map++)
        all = range_join(all, on_grid[map]);
    if (range_is_empty(all)) {
        if (!terrain->is_preview)
            return fail(error, "%s: has no valid samples on the grid", loading->inputs[0].name);
        all = (Range){0}; // there may be some between those that were picked
    }
    for (int map = 0; map < loading->count; map++)
        if (range_is_empty(on_grid[map]) && !terrain->is_preview)
            notices_add(loading->notices, "%s: has no valid samples on the grid",
                        loading->inputs[map].name);
    double lowest_m = terrain->base_m + all.low;
    terrain->floor_m = has_absolute_heights(loading) ? lowest_m : 0;
    terrain->lowest_m = fmin(lowest_m, terrain->floor_m);
    terrain->top_m = fmax(terrain->base_m + all.high, terrain->floor_m);
    return true;
}

bool bounds_settle(Loading *loading, Range *on_grid, Error *error) {
    const Terrain *terrain = loading->terrain;
    choose_base(loading);
    if (terrain->held[0]) {
        size_t runs = (grid_samples(&terrain->grid) + BLOCK_SAMPLES - 1) / BLOCK_SAMPLES;
        parallel_for((int)runs, convert_run, loading);
    }
    for (int map = 0; map < loading->count; map++)
        if (!find_range(loading, map, &on_grid[map], error))
            return false;
    return set_bounds(loading, on_grid, error);
}
