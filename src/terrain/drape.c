// A drape is resampled as a map is, a channel and a block at a time, straight to bytes.
#include "terrain/drape.h"

#include "base/memory.h"
#include "formats/world_file.h"
#include "platform/threads.h"
#include "terrain/resample.h"
#include "terrain/sketch.h"

enum {
    MOST_SIDE = 8192,
    STRETCH_SIDE = 128, // of the sketch that finds black and white
    ALPHA = 3
};

#define STRETCHED "%s: is stretched over the terrain, since only one of the two is georeferenced"

// The share of values at each end that a stretch lets go to black and to white.
static const double CLIPPED = 0.01;

// Past so many of the source's pixels to one of the drape's, they are picked and not blended.
static const double MOST_BLENDED = 4;

// How many of the source's pixels one cell of the terrain spans.
static Xy pixels_per_cell(const Terrain *terrain, const Source *source) {
    if (!source->georef.is_placed || !terrain->georef.is_placed)
        return (Xy){terrain->to_whole.per_col.x * (source->cols - 1),
                    terrain->to_whole.per_row.y * (source->rows - 1)};
    Raster own = {.georef = source->georef, .cols = source->cols, .rows = source->rows};
    if (own.georef.crs.kind == CRS_NONE)
        own.georef.crs = terrain->georef.crs;
    Xy step = affine_steps(&own.georef.to_map);
    Xy ground = geodesy_scale(&own).metres_per_unit;
    return (Xy){terrain->grid.cell_x / (step.x * ground.x),
                terrain->grid.cell_z / (step.y * ground.y)};
}

// As fine as the source is where it lies on the terrain, within a limit.
static Lattice choose_lattice(const Terrain *terrain, const Source *source) {
    const Grid *grid = &terrain->grid;
    int most_side = terrain->is_preview ? max_int(grid->cols, grid->rows) : MOST_SIDE;
    Xy pixels = pixels_per_cell(terrain, source);
    Xy cells = {pixels.x * (grid->cols - 1), pixels.y * (grid->rows - 1)};
    double shrink = fmin((most_side - 1) / fmax(cells.x, cells.y), 1);
    Lattice lattice = {.cols = (int)clamp(round(cells.x * shrink), 1, most_side - 1) + 1,
                       .rows = (int)clamp(round(cells.y * shrink), 1, most_side - 1) + 1,
                       .georef = terrain->georef};
    Affine to_grid = grid_from_resized(grid, lattice.cols, lattice.rows);
    lattice.georef.to_map = affine_compose(&terrain->georef.to_map, &to_grid);
    lattice.to_whole = affine_compose(&terrain->to_whole, &to_grid);
    return lattice;
}

static ReadOptions channel_reading(int channel) {
    return (ReadOptions){.colour_code = (ColourCode)(COLOUR_RED + channel), .nodata = NAN};
}

// The values that become black and white.
typedef struct {
    float black, white;
} Stretch;

static int compare_floats(const void *a, const void *b) {
    float x = *(const float *)a, y = *(const float *)b;
    return (x > y) - (x < y);
}

static bool stretch_to_sketch(Source *sketch, Stretch *stretch, Error *error) {
    size_t pixels = area_of(sketch->cols, sketch->rows);
    float *values = allocate(pixels * (size_t)sketch->channels, sizeof *values, error);
    if (!values)
        return false;
    size_t count = 0;
    for (int channel = 0; channel < sketch->channels; channel++) {
        float *plane = values + count;
        ReadOptions reading = channel_reading(channel);
        if (!source_read(sketch, source_region(sketch), &reading, plane, error)) {
            free(values);
            return false;
        }
        for (size_t i = 0; i < pixels; i++)
            if (!isnan(plane[i]))
                values[count++] = plane[i];
    }
    qsort(values, count, sizeof *values, compare_floats);
    size_t clipped = (size_t)(CLIPPED * (double)count);
    if (count > 0 && values[clipped] < values[count - 1 - clipped])
        *stretch = (Stretch){.black = values[clipped], .white = values[count - 1 - clipped]};
    free(values);
    return true;
}

static bool is_deep(const Source *source) {
    return source->white - source->black > 255 || source->white <= 1;
}

void notice_misfit_depth(const Source *source, const char *path, double most, Notices *notices) {
    if (is_deep(source) && most > 0 && (most > 1.5 * source->white || most < source->white / 16))
        notices_add(notices,
                    "%s: its values run to about %.4g, but are read as running to %g; save it with "
                    "8 bits a channel",
                    path, most, source->white);
}

// Data deeper than 8 bits seldom fills its type's range, so it goes by a part's own values.
static bool find_stretch(Source *source, Region part, Stretch *stretch, Error *error) {
    if (!is_deep(source))
        return true;
    SketchOptions options = {
        .part = part, .most_side = STRETCH_SIDE, .most_touched = 1 << 26, .may_use_overview = true};
    Source sketch;
    bool ok = sketch_open(&sketch, source, &options, error);
    if (ok)
        ok = stretch_to_sketch(&sketch, stretch, error);
    source_close(&sketch);
    return ok;
}

// What a source gives to the picture.
typedef enum {
    AS_COLOURS,
    AS_WEIGHTS,       // which are never stretched
    AS_FOURTH_WEIGHT, // into the alpha of a picture that has the other three
} Contribution;

// One channel of the source, on its way into the picture.
typedef struct {
    Picture *picture;
    Contribution contribution;
    Lattice lattice;
    Stretch stretch;
    Progress *progress;
    bool is_preview;
    int channel;
    Stored stored;
    const Resampler *resampler;
    Blocks blocks;
    atomic_bool covers_any;
} Painting;

// A grey source fills all three colours. Returns whether any pixel had a value.
static bool paint(const Painting *painting, Region block, const float *values) {
    Stretch stretch = painting->stretch;
    int first = painting->channel;
    int last = painting->stored.source->channels == 3 ? first : 2;
    if (painting->contribution == AS_FOURTH_WEIGHT)
        first = last = ALPHA;
    bool covers_any = false;
    for (int row = block.row; row < block.row + block.rows; row++) {
        uint8_t *pixel = painting->picture->samples;
        pixel += 4 * index_of(block.col, row, painting->picture->cols);
        for (int col = 0; col < block.cols; col++, pixel += 4) {
            float value = *values++;
            if (isnan(value))
                continue;
            float share = (value - stretch.black) / (stretch.white - stretch.black);
            for (int channel = first; channel <= last; channel++)
                pixel[channel] = (uint8_t)clamp_float(share * 255 + 0.5F, 0, 255);
            if (painting->contribution == AS_COLOURS)
                pixel[ALPHA] = 255;
            covers_any = true;
        }
    }
    return covers_any;
}

static bool paint_block(void *context, int index, Error *error) {
    Painting *painting = context;
    Region block = blocks_at(&painting->blocks, index);
    float *values = allocate(region_samples(block), sizeof *values, error);
    if (!values)
        return false;
    bool ok = resampler_read(painting->resampler, &painting->stored, block, values,
                             painting->progress, error);
    if (ok && paint(painting, block, values))
        painting->covers_any = true;
    free(values);
    if (!ok)
        return false;
    double blocks = (double)blocks_count(&painting->blocks) * painting->stored.source->channels;
    return progress_advance(painting->progress, 1 / blocks, error);
}

static bool paint_channel(Painting *painting, Source *source, Resampler *resampler, Error *error) {
    resampler_prefer_speed(resampler);
    Stored *stored = &painting->stored;
    *stored = (Stored){.source = source, .reading = channel_reading(painting->channel)};
    if (!source_begin_reading(source, &stored->reading, resampler->part, error))
        return false;
    bool is_upright = mapping_is_upright(&resampler->mapping);
    if (source_is_striped(source) && !is_upright) {
        stored->spool = spool_create(source, resampler->part, stored->reading, error);
        if (!stored->spool)
            return false;
    }
    painting->resampler = resampler;
    painting->blocks = resampler_blocks(resampler, is_upright, BLOCK_SAMPLES);
    bool ok = parallel_try(blocks_count(&painting->blocks), paint_block, painting, error);
    stored_free(stored);
    return ok;
}

static bool paint_channel_by_sketch(Painting *painting, Source *source, Region part, Error *error) {
    SketchOptions options = {.part = part,
                             .most_side = max_int(painting->lattice.cols, painting->lattice.rows),
                             .most_touched = painting->is_preview ? 1 << 23 : 0,
                             .may_use_overview = true,
                             .only_channel = painting->channel + 1};
    Lattice lattice = lattice_for_part(&painting->lattice, source, part);
    Source sketch;
    Resampler resampler = {0};
    bool ok = sketch_open(&sketch, source, &options, error);
    if (ok)
        ok = resampler_open(&resampler, &sketch, &lattice, error);
    if (ok)
        ok = paint_channel(painting, &sketch, &resampler, error);
    resampler_close(&resampler);
    source_close(&sketch);
    return ok;
}

static bool paint_channels(Painting *painting, Source *source, Resampler *resampler, Error *error) {
    Region part = resampler->part;
    if (region_samples(part) == 0)
        return true;
    painting->stretch = (Stretch){.black = (float)source->black, .white = (float)source->white};
    if (painting->contribution == AS_COLOURS &&
        !find_stretch(source, part, &painting->stretch, error))
        return false;
    bool picks = source->reads_in_parts && resampler_samples_per_cell(resampler) > MOST_BLENDED &&
                 min_int(part.cols, part.rows) >= 2;
    for (int channel = 0; channel < source->channels; channel++) {
        painting->channel = channel;
        bool ok = picks ? paint_channel_by_sketch(painting, source, part, error)
                        : paint_channel(painting, source, resampler, error);
        if (!ok)
            return false;
    }
    return true;
}

// It allocates the picture, unless that has been done.
static bool read_picture(Source *source, Contribution contribution, const Terrain *terrain,
                         Picture *picture, Progress *progress, Error *error) {
    Lattice lattice = choose_lattice(terrain, source);
    if (!picture->samples) {
        *picture =
            (Picture){.cols = lattice.cols, .rows = lattice.rows, .channels = 4, .white = 255};
        if (!picture_allocate(picture, error))
            return false;
    }
    if (picture->cols != lattice.cols || picture->rows != lattice.rows)
        return fail(error, FILE_CHANGED);
    Painting painting = {.picture = picture,
                         .contribution = contribution,
                         .lattice = lattice,
                         .progress = progress,
                         .is_preview = terrain->is_preview};
    Resampler resampler;
    progress_begin(progress, "Reading a texture");
    bool ok = resampler_open(&resampler, source, &lattice, error);
    if (ok)
        ok = paint_channels(&painting, source, &resampler, error);
    progress_end(progress);
    resampler_close(&resampler);
    if (!ok)
        return false;
    if (!painting.covers_any && !terrain->is_preview) // which may have missed it
        return fail(error, "does not overlap the terrain");
    return true;
}

// Whether or not these succeed, close the source.
static bool open_placed(Source *source, const char *path, const SourceOptions *options,
                        const Terrain *terrain, Error *error) {
    if (!source_open(source, path, options, error))
        return false;
    if (source->use_palette)
        source->use_palette(source);
    bool wants_place = terrain->georef.is_placed && !source->georef.is_placed;
    return !wants_place || world_file_read(source, path, error);
}

static bool add_drape(Drapes *drapes, Source *source, const char *path, const Terrain *terrain,
                      Log *log, Error *error) {
    if (!open_placed(source, path, &(SourceOptions){0}, terrain, error))
        return false;
    Picture *picture = &drapes->pictures[drapes->count++];
    if (!read_picture(source, AS_COLOURS, terrain, picture, &log->progress, error))
        return false;
    if (source->georef.is_placed != terrain->georef.is_placed)
        notices_advise(&log->notices, advice(REMEDY_SAME_GROUND), STRETCHED, path);
    return paths_add_all(&drapes->files, &source->files, error);
}

static bool read_three_weights(Picture *splat, Source *source, const char *path,
                               const Terrain *terrain, Log *log, Error *error) {
    if (!open_placed(source, path, &(SourceOptions){.alpha_is_data = true}, terrain, error))
        return false;
    if (source->channels != 3)
        return fail(error,
                    "is grey, and a splat map needs red, green and blue to weigh the layers");
    if (source->georef.is_placed != terrain->georef.is_placed)
        notices_add(&log->notices, STRETCHED, path);
    Stretch range = {0};
    if (!find_stretch(source, source_region(source), &range, error))
        return false;
    notice_misfit_depth(source, path, range.white, &log->notices);
    return read_picture(source, AS_WEIGHTS, terrain, splat, &log->progress, error);
}

// Editors add an alpha that is full everywhere, which is no weight.
static void clear_full_alpha(Picture *splat) {
    uint8_t *pixels = splat->samples;
    size_t count = area_of(splat->cols, splat->rows);
    for (const uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4)
        if (pixel[ALPHA] < 255 && (pixel[0] | pixel[1] | pixel[2]) != 0)
            return;
    for (size_t i = 0; i < count; i++)
        pixels[4 * i + ALPHA] = 0;
}

// The readers tell of a missing alpha only by failing to find it, and advising another band.
static bool read_fourth_weight(Picture *splat, Source *source, const char *path,
                               const Terrain *terrain, Log *log, Error *error) {
    SourceOptions options = {.band.number = ALPHA + 1, .alpha_is_data = true};
    if (!open_placed(source, path, &options, terrain, error) ||
        !read_picture(source, AS_FOURTH_WEIGHT, terrain, splat, &log->progress, error))
        return error->advice.remedy == REMEDY_OTHER_BAND || error->advice.remedy == REMEDY_BANDS;
    clear_full_alpha(splat);
    return true;
}

bool splat_load(Picture *splat, const Terrain *terrain, const char *path, Paths *files, Log *log,
                Error *error) {
    *splat = (Picture){0};
    Source source;
    bool ok = read_three_weights(splat, &source, path, terrain, log, error);
    if (ok)
        ok = paths_add_all(files, &source.files, error);
    source_close(&source);
    if (ok)
        ok = read_fourth_weight(splat, &source, path, terrain, log, error);
    source_close(&source);
    if (!ok)
        return fail_in(error, path);
    return true;
}

bool drapes_load(Drapes *drapes, const Terrain *terrain, const Paths *paths, Log *log,
                 Error *error) {
    *drapes = (Drapes){0};
    for (int i = 0; i < min_int(paths->count, MAX_MAPS); i++) {
        const char *path = paths->items[i];
        Source source;
        bool ok = add_drape(drapes, &source, path, terrain, log, error);
        notices_add_all(&log->notices, path, &source.notices);
        source_close(&source);
        if (!ok)
            return fail_in(error, path);
    }
    return true;
}

void drapes_free(Drapes *drapes) {
    for (int i = 0; i < drapes->count; i++)
        picture_free(&drapes->pictures[i]);
    paths_free(&drapes->files);
    *drapes = (Drapes){0};
}
