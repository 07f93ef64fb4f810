// The few lowest and highest values are counted, so a marker that is found at the end can be taken
// out of the result with no second pass.
//
// When only a part of a file is read, how to read it is judged by that part together with a sketch
// that is the same for any part. So the boxes of one survey agree, even one that is all marker.
#include "terrain/scan.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/system.h"
#include "platform/threads.h"
#include "terrain/regions.h"
#include "terrain/sketch.h"
#include "terrain/terraces.h"

enum {
    SCAN_SAMPLES = 1 << 18, // in a block, unless the file's own are larger
    MOST_SCAN_SAMPLES = 1 << 22,
    SKETCH_SIDE = 256,
    SKETCH_TOUCHED = 1 << 23
};

typedef struct {
    Extremes part, inner;
    ColoursSeen colours;
    Steps steps;
} Tally;

typedef struct {
    Source *source;
    ReadOptions reading;
    Blocks blocks;
    Region inner;
    float *copy; // to fill; may be NULL
    Progress *progress;
    double share;
    Lock lock;
    Tally tally;
} Pass;

// Made of whole blocks of the file, so that each is decoded once.
static Blocks blocks_to_scan(const Source *source, Region part) {
    int cols = max_int(source->block_cols, 1), rows = max_int(source->block_rows, 1);
    Blocks blocks = {.region = part, .cols = part.col + part.cols};
    if (source->block_cols > 0 && !source_is_striped(source))
        blocks.cols = cols * max_int(SCAN_SAMPLES / cols / rows, 1);
    blocks.cols = min_int(blocks.cols, MOST_SCAN_SAMPLES);
    int width = min_int(blocks.cols, part.cols);
    blocks.rows = rows * max_int(SCAN_SAMPLES / width / rows, 1);
    blocks.rows = min_int(blocks.rows, MOST_SCAN_SAMPLES / width);
    return blocks;
}

static void tally_block(Pass *pass, Region block, const float *values, const ColoursSeen *colours) {
    // Starting from the values that are known to be extreme spares counting lesser ones.
    lock_take(&pass->lock);
    Extremes all = extremes_without_counts(&pass->tally.part);
    Extremes inner = extremes_without_counts(&pass->tally.inner);
    Steps steps = pass->tally.steps;
    lock_release(&pass->lock);

    steps = steps_kept(steps, values, region_samples(block));
    extremes_add(&all, values, region_samples(block));
    Region shared = region_overlap(block, pass->inner);
    for (int row = shared.row; row < shared.row + shared.rows; row++)
        extremes_add(&inner, values + region_index(block, shared.col, row), (size_t)shared.cols);

    lock_take(&pass->lock);
    extremes_merge(&pass->tally.part, &all);
    extremes_merge(&pass->tally.inner, &inner);
    colours_seen_merge(&pass->tally.colours, colours);
    pass->tally.steps &= steps;
    lock_release(&pass->lock);
}

static bool scan_block(void *context, int index, Error *error) {
    Pass *pass = context;
    Region part = pass->blocks.region;
    Region block = blocks_at(&pass->blocks, index);
    bool goes_in_place = pass->copy && block.cols == part.cols;
    float *own = goes_in_place ? NULL : malloc(region_samples(block) * sizeof *own);
    float *values = goes_in_place ? pass->copy + region_index(part, block.col, block.row) : own;
    if (!values)
        return fail_memory(error);
    ColoursSeen colours = NO_COLOURS_SEEN;
    ReadOptions reading = pass->reading;
    reading.colours = &colours;
    if (!source_read(pass->source, block, &reading, values, error)) {
        free(own);
        return false;
    }
    tally_block(pass, block, values, &colours);
    if (pass->copy && own)
        region_paste(block, own, part, pass->copy);
    free(own);
    return progress_advance(pass->progress, pass->share / blocks_count(&pass->blocks), error);
}

static bool run_pass(Pass *pass, Region part, Error *error) {
    pass->lock = (Lock)LOCK_INITIALISER;
    pass->tally = (Tally){.colours = NO_COLOURS_SEEN,
                          .steps = steps_possible(pass->source, pass->reading.colour_code)};
    if (region_samples(part) == 0)
        return true;
    pass->blocks = blocks_to_scan(pass->source, part);
    if (!source_begin_reading(pass->source, &pass->reading, part, error))
        return false;
    return parallel_try(blocks_count(&pass->blocks), scan_block, pass, error);
}

static bool tally_sketch(const Stored *stored, Tally *tally, Error *error) {
    SketchOptions sketching = {.part = source_region(stored->source),
                               .most_side = SKETCH_SIDE,
                               .most_touched = SKETCH_TOUCHED};
    Source sketch;
    Pass pass = {.source = &sketch, .reading = stored->reading};
    bool ok = sketch_open(&sketch, stored->source, &sketching, error);
    if (ok)
        ok = run_pass(&pass, source_region(&sketch), error);
    source_close(&sketch);
    *tally = pass.tally;
    return ok;
}

// `judged` is of the part and the sketch together.
static bool tally_map(const Stored *stored, const ScanOptions *options, double share, Tally *tally,
                      Extremes *judged, Error *error) {
    Region part = options->part;
    bool inner_is_all = region_holds(options->inner, part);
    Pass pass = {.source = stored->source,
                 .reading = stored->reading,
                 .inner = inner_is_all ? (Region){0} : options->inner,
                 .copy = stored->copy,
                 .progress = options->progress,
                 .share = share};
    if (!run_pass(&pass, part, error))
        return false;
    *tally = pass.tally;
    *judged = tally->part;
    if (inner_is_all)
        tally->inner = tally->part;
    if (region_holds(part, source_region(stored->source)))
        return true;
    Tally sketched;
    if (!tally_sketch(stored, &sketched, error))
        return false;
    extremes_merge(judged, &sketched.part);
    colours_seen_merge(&tally->colours, &sketched.colours);
    tally->steps &= sketched.steps;
    return true;
}

// The one channel that varies; if none does, the one that is not zero. Else -1.
static int only_channel_in_use(const Range channels[3]) {
    int varying = 0, last_varying = -1;
    int set = 0, last_set = -1;
    for (int i = 0; i < 3; i++) {
        if (channels[i].low < channels[i].high) {
            varying++;
            last_varying = i;
        } else if (!range_is_empty(channels[i]) && channels[i].low != 0) {
            set++;
            last_set = i;
        }
    }
    if (varying > 0)
        return varying == 1 ? last_varying : -1;
    return set == 1 ? last_set : -1;
}

// Returns the channel that should be read alone, or -1.
static int judge_colour(const Source *source, const ScanOptions *options, const ColoursSeen *seen,
                        Range range) {
    bool has_float_colours = source->channels == 3 && source_has_floats(source);
    if (has_float_colours && range.low == 0 && range.high == 0)
        notices_advise(options->notices, advice(REMEDY_OTHER_CHANNEL), "is black all over");
    if (!seen->has_colour)
        return -1;
    int channel = has_float_colours ? only_channel_in_use(seen->channels) : -1;
    if (channel < 0 && !options->colour_is_explained)
        notices_advise(options->notices,
                       advice(source->white == 255 ? REMEDY_WEB_TILE : REMEDY_COLOUR),
                       "is in colour, and is read by its brightness");
    return channel;
}

static void notice_markers(const Markers *markers, Notices *notices) {
    char list[MESSAGE_SIZE / 4] = "";
    for (int i = 0; i < markers->count; i++)
        text_append(list, sizeof list, "%s%.10g", i ? " and " : "", markers->values[i]);
    notices_advise(notices, advice(REMEDY_NOT_A_MARKER),
                   "%s is taken for a void, though the file does not say so", list);
}

static void judge_markers(Stored *stored, Tally *tally, Extremes *judged, Notices *notices) {
    stored->markers = markers_find(judged);
    if (stored->markers.count > 0)
        notice_markers(&stored->markers, notices);
    for (int i = 0; i < stored->markers.count; i++) {
        extremes_make_void(judged, stored->markers.values[i]);
        extremes_make_void(&tally->part, stored->markers.values[i]);
        extremes_make_void(&tally->inner, stored->markers.values[i]);
    }
    float suspect;
    if (!markers_find_suspect(judged, &suspect) || (suspect == 0 && stored->is_change))
        return;
    notices_advise(notices, advice_about(REMEDY_MARKER, "%.9g", suspect),
                   "holds %.9g, which stands apart from its other values and is read as ground",
                   suspect);
}

bool scan_map(Stored *stored, const ScanOptions *options, Scan *scan, Error *error) {
    if (options->keeps_copy) {
        stored->copied = options->part;
        stored->copy = allocate_large(region_samples(options->part), sizeof(float), error);
        if (!stored->copy)
            return false;
    }
    Tally tally;
    Extremes judged;
    if (!tally_map(stored, options, options->share, &tally, &judged, error))
        return false;
    int channel = judge_colour(stored->source, options, &tally.colours, extremes_range(&judged));
    if (channel >= 0) {
        stored->reading.colour_code = (ColourCode)(COLOUR_RED + channel);
        if (!tally_map(stored, options, 0, &tally, &judged, error))
            return false;
    }
    if (options->may_have_markers)
        judge_markers(stored, &tally, &judged, options->notices);
    *scan = (Scan){.part = extremes_range(&tally.part),
                   .inner = extremes_range(&tally.inner),
                   .judged = extremes_range(&judged)};
    scan->step =
        steps_largest(tally.steps, stored->source, stored->reading.colour_code, scan->judged);
    return true;
}
