#include "terrain/sketch.h"

#include "base/memory.h"
#include "terrain/grid.h"

enum {
    // A read of a file with no blocks costs about as much as so many more samples would.
    SAMPLES_PER_CALL = 2048,
    MOST_OVERVIEW_SAMPLES = 8192 * 8192
};

typedef struct {
    Source *source;
    Region part;
    float *overviews[3]; // of the whole source; NULL if samples are picked from the file
    int overview_cols, overview_rows;
} Sketch;

// The sample of a span that is nearest to one of `count` evenly spaced points on it.
static int pick(int first, int span, int index, int count) {
    return first + (int)lround((double)index * (span - 1) / max_int(count - 1, 1));
}

static int block_cols_of(const Source *source) {
    return source->block_cols > 0 ? source->block_cols : SAMPLES_PER_CALL;
}

// The samples along one axis that are decoded to pick so many.
static double touched(int picks, int span, int block) {
    return fmin((double)picks * block, span);
}

// Thins the axes on which that skips blocks, until few enough are touched.
static void thin_out(const Source *source, const SketchOptions *options, int *cols, int *rows) {
    Region part = options->part;
    int block_cols = block_cols_of(source);
    int block_rows = max_int(source->block_rows, 1);
    for (int side = max_int(*cols, *rows); side >= 2; side -= 1 + side / 32) {
        double across = touched(min_int(side, *cols), part.cols, block_cols);
        double down = touched(min_int(side, *rows), part.rows, block_rows);
        if (across * down > options->most_touched && side > 2)
            continue;
        if (across < part.cols)
            *cols = min_int(side, *cols);
        if (down < part.rows)
            *rows = min_int(side, *rows);
        return;
    }
}

static void pick_from_overview(const Source *self, int channel, Region region, float *out) {
    const Sketch *sketch = self->state;
    Region part = sketch->part;
    double per_col = (double)sketch->overview_cols / sketch->source->cols;
    double per_row = (double)sketch->overview_rows / sketch->source->rows;
    for (int row = region.row; row < region.row + region.rows; row++) {
        int y = (int)((pick(part.row, part.rows, row, self->rows) + 0.5) * per_row);
        for (int col = region.col; col < region.col + region.cols; col++) {
            int x = (int)((pick(part.col, part.cols, col, self->cols) + 0.5) * per_col);
            *out++ = sketch->overviews[channel][index_of(x, y, sketch->overview_cols)];
        }
    }
}

// Reads each sample alone, as they lie in different blocks.
static bool pick_singly(const Source *self, int channel, Region region, float *out, Error *error) {
    const Sketch *sketch = self->state;
    Region part = sketch->part;
    for (int row = region.row; row < region.row + region.rows; row++)
        for (int col = region.col; col < region.col + region.cols; col++) {
            Region sample = {.col = pick(part.col, part.cols, col, self->cols),
                             .row = pick(part.row, part.rows, row, self->rows),
                             .cols = 1,
                             .rows = 1};
            if (!sketch->source->read(sketch->source, channel, sample, out++, error))
                return false;
        }
    return true;
}

static bool pick_from_rows(const Source *self, int channel, Region region, float *out,
                           Error *error) {
    const Sketch *sketch = self->state;
    Region part = sketch->part;
    int west = pick(part.col, part.cols, region.col, self->cols);
    int east = pick(part.col, part.cols, region.col + region.cols - 1, self->cols);
    Region line = {.col = west, .cols = east - west + 1, .rows = 1};
    float *values = allocate((size_t)line.cols, sizeof *values, error);
    if (!values)
        return false;
    bool ok = true;
    for (int row = region.row; row < region.row + region.rows; row++) {
        line.row = pick(part.row, part.rows, row, self->rows);
        ok = sketch->source->read(sketch->source, channel, line, values, error);
        if (!ok)
            break;
        for (int col = region.col; col < region.col + region.cols; col++)
            *out++ = values[pick(part.col, part.cols, col, self->cols) - west];
    }
    free(values);
    return ok;
}

static bool read_channel(Source *self, int channel, Region region, float *out, Error *error) {
    const Sketch *sketch = self->state;
    if (sketch->overviews[channel]) {
        pick_from_overview(self, channel, region, out);
        return true;
    }
    if (sketch->part.cols / self->cols >= block_cols_of(sketch->source))
        return pick_singly(self, channel, region, out, error);
    return pick_from_rows(self, channel, region, out, error);
}

static void free_overviews(Sketch *sketch) {
    for (int channel = 0; channel < COUNT_OF(sketch->overviews); channel++) {
        free(sketch->overviews[channel]);
        sketch->overviews[channel] = NULL;
    }
}

static void close_sketch(void *state) {
    free_overviews(state);
    free(state);
}

// Reads the file's own reduction, at a share of its size, if it has one.
static bool read_overviews(Sketch *sketch, const SketchOptions *options, double share,
                           bool *is_read, Error *error) {
    Source *source = sketch->source;
    int cols = sketch->overview_cols = max_int((int)(source->cols * share), 1);
    int rows = sketch->overview_rows = max_int((int)(source->rows * share), 1);
    double most = fmin(4.0 * options->most_side * options->most_side, MOST_OVERVIEW_SAMPLES);
    if (!options->may_use_overview || !source->read_overview || (double)cols * rows > most)
        return true;
    for (int channel = 0; channel < source->channels; channel++) {
        if (options->only_channel && channel != options->only_channel - 1)
            continue;
        float *values = allocate(area_of(cols, rows), sizeof *values, error);
        sketch->overviews[channel] = values;
        if (!values || !source->read_overview(source, channel, cols, rows, values, is_read, error))
            return false;
        if (!*is_read) {
            free_overviews(sketch);
            break;
        }
    }
    return true;
}

bool sketch_open(Source *self, Source *source, const SketchOptions *options, Error *error) {
    *self = (Source){.format = source->format,
                     .sample_type = source->sample_type,
                     .channels = source->channels,
                     .black = source->black,
                     .white = source->white,
                     .scale = source->scale,
                     .offset = source->offset,
                     .reads_in_parts = true,
                     .read = read_channel};
    Sketch *sketch = allocate(1, sizeof *sketch, error);
    if (!sketch)
        return false;
    Region part = options->part;
    *sketch = (Sketch){.source = source, .part = part};
    self->state = sketch;
    self->close = close_sketch;

    Grid shrunk = grid_shrunk_to(options->most_side, part.cols, part.rows);
    self->cols = shrunk.cols;
    self->rows = shrunk.rows;
    double share = (double)max_int(shrunk.cols, shrunk.rows) / max_int(part.cols, part.rows);
    bool has_overview = false;
    if (!read_overviews(sketch, options, share, &has_overview, error))
        return false;
    if (!has_overview && options->most_touched > 0)
        thin_out(source, options, &self->cols, &self->rows);

    Affine to_source = {.origin = {part.col, part.row},
                        .per_col.x = (part.cols - 1.0) / (self->cols - 1),
                        .per_row.y = (part.rows - 1.0) / (self->rows - 1)};
    self->georef = source->georef;
    self->georef.to_map = affine_compose(&source->georef.to_map, &to_source);
    return crs_own(&self->georef.crs, error);
}
