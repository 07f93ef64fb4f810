// Scans each map, and either reads it onto the grid or readies it to be read on demand.
#include "base/memory.h"
#include "platform/system.h"
#include "platform/threads.h"
#include "terrain/loader.h"
#include "terrain/sketch.h"

enum {
    // A file up to this size is scanned whole even if little of it is used, to describe it.
    WHOLE_SAMPLES = 32 << 20,
    // One up to this size is too small to share among cores, or to sketch.
    SMALL_SAMPLES = 4 << 20,
    // What a preview may decode, of all the maps together.
    PREVIEW_TOUCHED = 48 << 20
};

// Every value of a picture's integers is a height, and a nodata of NaN says so of any map.
static bool may_have_markers(const Loader *loader, int map) {
    const PerMap *nodata = &loader->options->nodata;
    if (nodata->count > 0 && isnan(per_map(nodata, map, 0)))
        return false;
    return source_has_floats(&loader->inputs[map].source) ||
           scale_stated_values(loader, map) != VALUES_RELATIVE;
}

// Fills in the rest of the options. `source` is the map's, or its sketch.
static bool scan_input(const Loader *loader, int map, Source *source, ScanOptions options,
                       Error *error) {
    Input *input = &loader->inputs[map];
    Units units = units_of(loader->options, map);
    ColourCode colour_code = units_meanings[units].colour_code;
    if (colour_code != COLOUR_LUMA && (source->channels != 3 || source->white != 255))
        return fail_advising(error, advice(REMEDY_OTHER_UNITS),
                             "%s needs a picture in 8-bit colour, and this is not one",
                             units_names[units]);
    input->stored = (Stored){.source = source,
                             .reading = {.colour_code = colour_code,
                                         .nodata = per_map(&loader->options->nodata, map, NAN)},
                             .is_change = input->is_change,
                             .no_change = scale_no_change(loader, map)};
    options.may_have_markers = may_have_markers(loader, map);
    options.colour_is_explained = units != UNITS_UNSTATED;
    options.notices = &input->source.notices;
    options.progress = loader->progress;
    if (!scan_map(&input->stored, &options, &input->scan, error))
        return false;
    input->is_scanned = true;
    if (!range_is_empty(input->scan.judged))
        return true;
    if (input->is_change) {
        input->scan.judged = (Range){0};
        return true;
    }
    if (loader->terrain->facts[map].is_partial) // its ground may lie elsewhere
        return true;
    return fail(error, "has no valid samples: all are voids");
}

// One step for every map.
typedef struct MapStep {
    bool (*run)(const struct MapStep *step, int map, Error *error);
    Loader *loader;
    Lattice grid;
    bool holds;
} MapStep;

static bool run_on_map(const MapStep *step, int map, Error *error) {
    if (!step->run(step, map, error))
        return fail_in(error, step->loader->inputs[map].name);
    return true;
}

static bool takes_all_cores(const Source *source) {
    return source->reads_in_parts && area_of(source->cols, source->rows) > SMALL_SAMPLES;
}

static bool run_beside_others(void *context, int map, Error *error) {
    const MapStep *step = context;
    if (takes_all_cores(&step->loader->inputs[map].source))
        return true;
    return run_on_map(step, map, error);
}

// Maps that one core must decode go side by side, and then the others one after another.
static bool run_on_maps(MapStep *step, Error *error) {
    const Loader *loader = step->loader;
    if (!parallel_try(loader->count, run_beside_others, step, error))
        return false;
    for (int map = 0; map < loader->count; map++)
        if (takes_all_cores(&loader->inputs[map].source) && !run_on_map(step, map, error))
            return false;
    return true;
}

static bool run_step(MapStep *step, Error *error) {
    progress_begin(step->loader->progress, "Reading");
    bool ok = run_on_maps(step, error);
    progress_end(step->loader->progress);
    return ok;
}

static bool scan_whole(const MapStep *step, int map, Error *error) {
    Source *source = &step->loader->inputs[map].source;
    ScanOptions options = {.part = source_region(source), .share = 1.0 / step->loader->count};
    return scan_input(step->loader, map, source, options, error);
}

bool values_scan_early(Loader *loader, Error *error) {
    return run_step(&(MapStep){.run = scan_whole, .loader = loader}, error);
}

// Turns the resampler to a sketch of the part that it uses.
static bool use_sketch(const MapStep *step, Input *input, Error *error) {
    double touched = (double)PREVIEW_TOUCHED / step->loader->count;
    if (input->source.block_rows > 1) // which are often compressed
        touched /= 2;
    SketchOptions options = {.part = input->resampler.part,
                             .most_side = max_int(step->grid.cols, step->grid.rows),
                             .most_touched = touched,
                             .may_use_overview = true};
    if (!sketch_open(&input->sketch, &input->source, &options, error))
        return false;
    Lattice lattice = lattice_for_part(&step->grid, &input->source, options.part);
    resampler_close(&input->resampler);
    return resampler_open(&input->resampler, &input->sketch, &lattice, error);
}

static Region part_to_scan(const Source *source, Region used) {
    size_t samples = area_of(source->cols, source->rows);
    if (!source->reads_in_parts || samples <= WHOLE_SAMPLES || region_samples(used) >= samples / 2)
        return source_region(source);
    return used;
}

// Whether a part of the source is just the grid, so that a copy of it needs no resampling.
static bool is_the_grid(const Resampler *resampler, Region part) {
    return resampler->method == RESAMPLE_COPY && region_holds(resampler->part, part) &&
           region_samples(part) == area_of(resampler->cols, resampler->rows);
}

static bool scan_for_grid(const MapStep *step, int map, Source *source, double share,
                          Error *error) {
    const Loader *loader = step->loader;
    Input *input = &loader->inputs[map];
    const Resampler *resampler = &input->resampler;
    ScanOptions options = {.part = part_to_scan(source, resampler->part), .share = share};
    input->scan_bounds_grid = resampler->method == RESAMPLE_COPY;
    if (input->scan_bounds_grid)
        options.inner = resampler->part;
    bool spares_a_read = source->reads_in_parts &&
                         region_samples(options.part) <= loader->hold_bytes / sizeof(float);
    options.keeps_copy = step->holds && (spares_a_read || is_the_grid(resampler, options.part));
    loader->terrain->facts[map].is_partial =
        source == &input->sketch || !region_holds(options.part, source_region(source));
    return scan_input(loader, map, source, options, error);
}

// Whether regions side by side would push each other's strips out of the file's own cache. A row of
// regions crosses about a thousand rows of each of two maps, or if it is turned, any number.
static bool strips_overflow_cache(const Loader *loader, const Input *input) {
    const Source *source = input->stored.source;
    if (!source_is_striped(source))
        return false;
    int rows = input->resampler.part.rows;
    if (mapping_is_upright(&input->resampler.mapping))
        rows = min_int(rows, 1024);
    size_t sample_bytes = source->white > UINT16_MAX || source_has_floats(source) ? 4 : 2;
    return area_of(source->block_cols, rows) * sample_bytes > loader->hold_bytes / 4;
}

static bool add_spool(const Loader *loader, Input *input, Error *error) {
    Stored *stored = &input->stored;
    Region part = input->resampler.part;
    if (stored->copy || region_samples(part) == 0)
        return true;
    if (!source_is_packed(stored->source) && !strips_overflow_cache(loader, input))
        return true;
    stored->spool = spool_create(stored->source, part, stored->reading, error);
    return stored->spool != NULL;
}

typedef struct {
    const Input *input;
    Blocks blocks;
    float *held;
    Progress *progress;
    double share;
} Holding;

static bool hold_block(void *context, int index, Error *error) {
    const Holding *holding = context;
    const Input *input = holding->input;
    Region block = blocks_at(&holding->blocks, index);
    float *values = allocate(region_samples(block), sizeof *values, error);
    if (!values)
        return false;
    bool ok =
        resampler_read(&input->resampler, &input->stored, block, values, holding->progress, error);
    region_paste(block, values, holding->blocks.region, holding->held);
    free(values);
    if (!ok)
        return false;
    return progress_advance(holding->progress, holding->share / blocks_count(&holding->blocks),
                            error);
}

// Whole rows are the quickest to read, unless the file has tiles or the grid is turned against it.
static bool wants_wide_blocks(const Input *input) {
    if (stored_is_mended(&input->stored))
        return false;
    bool has_tiles = input->source.block_cols > 0 && !source_is_striped(&input->source);
    return !has_tiles && mapping_is_upright(&input->resampler.mapping);
}

static bool hold(const Loader *loader, int map, double share, Error *error) {
    Terrain *terrain = loader->terrain;
    Input *input = &loader->inputs[map];
    if (input->stored.copy && input_is_verbatim(input) &&
        is_the_grid(&input->resampler, input->stored.copied)) {
        terrain->held[map] = stored_take_copy(&input->stored);
        return progress_advance(loader->progress, share, error);
    }
    terrain->held[map] = allocate_large(grid_samples(&terrain->grid), sizeof(float), error);
    if (!terrain->held[map])
        return false;
    Holding holding = {
        .input = input,
        .blocks = resampler_blocks(&input->resampler, wants_wide_blocks(input), BLOCK_SAMPLES / 4),
        .held = terrain->held[map],
        .progress = loader->progress,
        .share = share};
    return parallel_try(blocks_count(&holding.blocks), hold_block, &holding, error);
}

// To read a map onto this is to shift it on the lattice.
static Lattice lattice_against(const Lattice *lattice, Xy shift) {
    Xy corner = {-shift.x, -shift.y};
    Lattice against = *lattice;
    against.georef.to_map.origin = affine_apply(&lattice->georef.to_map, corner);
    against.to_whole.origin = affine_apply(&lattice->to_whole, corner);
    return against;
}

// A change is left as it is, since 0 must stay 0; and so is a sketch, whose samples lie far apart.
static void choose_mending(const LoadOptions *options, Input *input) {
    if (input->is_change || input->stored.source == &input->sketch)
        return;
    input->stored.mending =
        (Mending){.widest_hole = input->scan.part.voids > 0 ? options->widest_hole : 0,
                  .step = options->smooths ? (float)input->scan.step : 0,
                  .range = input->scan.judged};
    if (options->smooths && input->scan.step == 0)
        notices_advise(&input->source.notices, advice(REMEDY_SMOOTH_UNUSED),
                       "its heights do not come in whole steps, so it has no terraces");
}

static bool read_map(const MapStep *step, int map, Error *error) {
    const Loader *loader = step->loader;
    Input *input = &loader->inputs[map];
    Source *source = &input->source;
    Move move = loader->options->moves ? loader->options->moves[map] : (Move){0};
    Lattice grid = lattice_against(&step->grid, move.shift);
    input->lift = move.lift;
    if (!resampler_open(&input->resampler, source, &grid, error))
        return false;
    bool is_slow = source->reads_in_parts && region_samples(input->resampler.part) > SMALL_SAMPLES;
    if (loader->terrain->is_preview && is_slow) {
        if (!use_sketch(step, input, error))
            return false;
        source = &input->sketch;
        input->stored.source = source;
    }

    double share = 1.0 / loader->count;
    if (!input->is_scanned) {
        bool resamples =
            step->holds && (input->resampler.method != RESAMPLE_COPY || loader->options->smooths);
        double scan_share = resamples ? share / 2 : share;
        if (!scan_for_grid(step, map, source, scan_share, error))
            return false;
        share -= scan_share;
    }
    choose_mending(loader->options, input);
    if (!add_spool(loader, input, error))
        return false;
    if (!step->holds)
        return true;
    bool ok = hold(loader, map, share, error);
    input_release(input);
    return ok;
}

static void choose_blocks(const Loader *loader) {
    const Resampler *heaviest = &loader->inputs[0].resampler;
    bool are_wide = true;
    for (int map = 0; map < loader->count; map++) {
        const Input *input = &loader->inputs[map];
        if (resampler_samples_per_cell(&input->resampler) > resampler_samples_per_cell(heaviest))
            heaviest = &input->resampler;
        if (!wants_wide_blocks(input))
            are_wide = false;
    }
    Blocks blocks = resampler_blocks(heaviest, are_wide, BLOCK_SAMPLES);
    loader->terrain->block_cols = blocks.cols;
    loader->terrain->block_rows = blocks.rows;
}

bool values_read(Loader *loader, Raster grid, bool holds, Error *error) {
    MapStep step = {.run = read_map,
                    .loader = loader,
                    .grid = {.cols = grid.cols,
                             .rows = grid.rows,
                             .georef = grid.georef,
                             .to_whole = loader->terrain->to_whole},
                    .holds = holds};
    if (loader->options->flip) {
        Affine upside_down = {.origin.y = 1, .per_col.x = 1, .per_row.y = -1};
        step.grid.to_whole = affine_compose(&upside_down, &step.grid.to_whole);
    }
    if (!run_step(&step, error))
        return false;
    choose_blocks(loader);
    return true;
}
