// Exports heightmaps. The 16-bit formats are written from top to bottom, so they are made in bands
// of whole rows: while one band is written, the next is filled, in pieces, on the other cores.
#include "base/memory.h"
#include "formats/geotiff.h"
#include "formats/r16.h"
#include "jobs/export_formats.h"
#include "platform/threads.h"

// A band is as tall as the tiles of most files, unless it would then have too many samples.
enum { BAND_ROWS = 512, BAND_SAMPLES = 1 << 24, PIECE_SAMPLES = 1 << 18 };

// A band is written in slices of about so many samples, so that it can be cancelled between them.
enum { SLICE_SAMPLES = 1 << 21 };

static PoseGrid pose_to_write(const Export *export) {
    const Terrain *terrain = &export->project->terrain;
    Size size = export->options->size;
    PoseGrid pose = {.surface = surface_at(terrain, export->result->position, 1),
                     .grid = terrain->grid};
    if (size.width > 0)
        pose.grid = grid_resized(&terrain->grid, size.width, size.height);
    export->result->heightmap.grid = pose.grid;
    return pose;
}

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

typedef struct {
    Region region;
    uint16_t *levels;
} LevelBand;

typedef struct {
    const Export *export;
    PoseGrid pose;
    HeightRange levels;
    PngWriter *png; // NULL for a raw file
    LevelBand filling, writing;
    int piece_cols;
    atomic_size_t voids, clipped;
} LevelStream;

// A void becomes the floor. Returns how many there were.
VECTORISED static int quantise(const double *heights_m, int count, HeightRange levels,
                               double floor_m, uint16_t *restrict out) {
    int voids = 0;
    for (int i = 0; i < count; i++) {
        bool is_void = isnan(heights_m[i]);
        double above_m = (is_void ? floor_m : heights_m[i]) - levels.low_m;
        double share = clamp(above_m / (levels.high_m - levels.low_m), 0, 1);
        out[i] = (uint16_t)(share * UINT16_MAX + 0.5);
        voids += is_void;
    }
    return voids;
}

// Those that lie more than half a level beyond black or white.
static size_t count_clipped(const double *heights_m, size_t count, HeightRange levels) {
    double slack_m = (levels.high_m - levels.low_m) / UINT16_MAX / 2;
    size_t clipped = 0;
    for (size_t i = 0; i < count; i++)
        clipped += heights_m[i] < levels.low_m - slack_m || heights_m[i] > levels.high_m + slack_m;
    return clipped;
}

static bool fill_piece(LevelStream *stream, int index, Error *error) {
    Region band = stream->filling.region;
    Region piece = band;
    piece.col = index * stream->piece_cols;
    piece.cols = min_int(stream->piece_cols, band.cols - piece.col);
    Progress *progress = &stream->export->log->progress;
    double *heights_m = pose_grid_read(&stream->pose, piece, progress, error);
    if (!heights_m)
        return false;
    double floor_m = stream->pose.surface.terrain->floor_m;
    int voids = 0;
    for (int row = 0; row < piece.rows; row++)
        voids += quantise(heights_m + index_of(0, row, piece.cols), piece.cols, stream->levels,
                          floor_m, stream->filling.levels + index_of(piece.col, row, band.cols));
    stream->voids += (size_t)voids;
    if (!isnan(stream->export->options->view->view.span_m[0]))
        stream->clipped +=
            count_clipped(heights_m, area_of(piece.cols, piece.rows), stream->levels);
    free(heights_m);
    return progress_advance(progress, 0, error);
}

static bool write_band(const LevelStream *stream, Error *error) {
    const Export *export = stream->export;
    Region band = stream->writing.region;
    int slice_rows = SLICE_SAMPLES / stream->pose.grid.cols;
    for (int row = 0; row < band.rows; row += slice_rows) {
        int rows = min_int(slice_rows, band.rows - row);
        const uint16_t *levels = stream->writing.levels + index_of(0, row, band.cols);
        if (!stream->png)
            r16_write_samples(export->file, levels, area_of(band.cols, rows));
        else if (!png_writer_add(stream->png, levels, rows, error))
            return fail_in(error, export->options->path);
        if (!progress_advance(&export->log->progress, (double)rows / stream->pose.grid.rows, error))
            return false;
    }
    return true;
}

static bool write_or_fill(void *context, int index, Error *error) {
    return index == 0 ? write_band(context, error) : fill_piece(context, index - 1, error);
}

// It stops at a write error, which is left in the stream for the outputs to report.
static bool stream_bands(LevelStream *stream, int band_rows, Error *error) {
    const Grid *grid = &stream->pose.grid;
    progress_begin(&stream->export->log->progress, "Writing");
    for (int row = 0; row < grid->rows; row += band_rows) {
        stream->filling.region =
            (Region){.row = row, .cols = grid->cols, .rows = min_int(band_rows, grid->rows - row)};
        int pieces = divide_up(grid->cols, stream->piece_cols);
        if (!parallel_try(1 + pieces, write_or_fill, stream, error))
            return false;
        if (ferror(stream->export->file))
            return true;
        LevelBand filled = stream->filling;
        stream->filling = stream->writing;
        stream->writing = filled;
    }
    return write_band(stream, error);
}

static bool fail_for_no_ground(const Export *export, Error *error) {
    return fail(error, "%s: there is no ground to write: every sample of the pose is void",
                export->options->path);
}

static bool write_levels(const Export *export, PoseGrid pose, PngWriter *png, Error *error) {
    int band_rows = BAND_ROWS;
    while (area_of(pose.grid.cols, band_rows) > BAND_SAMPLES)
        band_rows /= 2;
    band_rows = min_int(band_rows, pose.grid.rows);
    size_t band_samples = area_of(pose.grid.cols, band_rows);
    uint16_t *bands = allocate(2 * band_samples, sizeof *bands, error);
    if (!bands)
        return fail_in(error, export->options->path);
    LevelStream stream = {
        .export = export,
        .pose = pose,
        .levels = choose_levels(&export->project->terrain, export->options->view->view.span_m),
        .png = png,
        .filling.levels = bands,
        .writing.levels = bands + band_samples,
        .piece_cols = PIECE_SAMPLES / band_rows};
    bool ok = stream_bands(&stream, band_rows, error);
    free(bands);
    if (!ok)
        return false;
    if (stream.voids == grid_samples(&pose.grid))
        return fail_for_no_ground(export, error);
    export->result->heightmap.range = stream.levels;
    if (stream.voids > 0)
        notices_add(&export->log->notices,
                    "%s: cannot hold voids, so %zu are set to the floor; a .tif keeps them",
                    export->options->path, (size_t)stream.voids);
    if (stream.clipped > 0)
        notices_advise(&export->log->notices, advice(REMEDY_WIDER_SPAN),
                       "%s: %zu heights lie beyond black or white, and are cut off there",
                       export->options->path, (size_t)stream.clipped);
    return true;
}

bool export_png(const Export *export, Error *error) {
    PoseGrid pose = pose_to_write(export);
    Picture shape = {
        .cols = pose.grid.cols, .rows = pose.grid.rows, .channels = 1, .white = UINT16_MAX};
    PngWriter *png = png_writer_open(export->file, &shape, error);
    if (!png)
        return fail_in(error, export->options->path);
    bool ok = write_levels(export, pose, png, error);
    png_writer_close(png);
    return ok;
}

bool export_r16(const Export *export, Error *error) {
    PoseGrid pose = pose_to_write(export);
    if (!write_levels(export, pose, NULL, error))
        return false;
    return r16_write_sidecar(export->outputs, export->options->path, pose.grid.cols, pose.grid.rows,
                             &export->log->notices, error);
}

typedef struct {
    PoseGrid pose;
    Progress *progress;
    Lock lock;
    HeightRange range; // of the pose, as far as it is known
} MetreSource;

static bool fill_metres(void *context, Region region, float *values, Error *error) {
    MetreSource *source = context;
    double *heights_m = pose_grid_read(&source->pose, region, source->progress, error);
    if (!heights_m)
        return false;
    size_t count = area_of(region.cols, region.rows);
    for (size_t i = 0; i < count; i++)
        values[i] = (float)heights_m[i];
    if (!pose_grid_is_resampled(&source->pose)) {
        HeightRange range = heights_range(heights_m, count);
        lock_take(&source->lock);
        source->range = heights_range_join(source->range, range);
        lock_release(&source->lock);
    }
    free(heights_m);
    return true;
}

bool export_tif(const Export *export, Error *error) {
    const Terrain *terrain = &export->project->terrain;
    const char *path = export->options->path;
    Progress *progress = &export->log->progress;
    MetreSource source = {.pose = pose_to_write(export),
                          .progress = progress,
                          .lock = LOCK_INITIALISER,
                          .range = NO_HEIGHTS};
    if (pose_grid_is_resampled(&source.pose) &&
        !pose_range(&source.pose.surface, &source.range, progress, error))
        return false;

    const Grid *grid = &source.pose.grid;
    Samples samples = {.cols = grid->cols,
                       .rows = grid->rows,
                       .fill = fill_metres,
                       .context = &source,
                       .progress = progress};
    Georef georef = terrain->georef;
    Affine to_own = grid_from_resized(&terrain->grid, grid->cols, grid->rows);
    georef.to_map = affine_compose(&georef.to_map, &to_own);
    progress_begin(progress, "Writing");
    if (!geotiff_write(export->outputs, path, &samples, &georef, error))
        return false;
    if (source.range.low_m > source.range.high_m)
        return fail_for_no_ground(export, error);
    export->result->heightmap.range = source.range;
    return true;
}
