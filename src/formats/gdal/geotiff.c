// Workers each fill a run of tiles, and then wait their turn to hand it to GDAL, which compresses
// tiles on threads of its own. So the tiles lie in the file in order, however many threads there
// are, and only a run for each is in memory.
#include "formats/geotiff.h"

#include <float.h>
#include <stdio.h>

#include "base/memory.h"
#include "formats/gdal/setup.h"
#include "platform/system.h"
#include "platform/threads.h"

enum { TILE_SIDE = 256, RUN_COLS = 4 * TILE_SIDE };

static const float NODATA = -FLT_MAX;

// A classic TIFF ends at 4 GiB. Samples that will not compress grow by far less than this allows.
static const double MOST_CLASSIC_BYTES = 4e9;

static const char *const UNWRITTEN = "could not be written";

typedef struct {
    const char *path; // for errors
    const Samples *samples;
    GDALDatasetH dataset;
    int runs_across, run_count;
    Lock lock;
    int turn; // the run to be written next
    bool has_failed;
    float *tile; // for whoever has the turn
} Writer;

static GDALDatasetH create_dataset(const char *path, const Samples *samples) {
    double tiles =
        (double)area_of(divide_up(samples->cols, TILE_SIDE), divide_up(samples->rows, TILE_SIDE));
    bool is_big = tiles * TILE_SIDE * TILE_SIDE * sizeof(float) > MOST_CLASSIC_BYTES;
    char width[32], height[32], threads[32];
    snprintf(width, sizeof width, "BLOCKXSIZE=%d", TILE_SIDE);
    snprintf(height, sizeof height, "BLOCKYSIZE=%d", TILE_SIDE);
    snprintf(threads, sizeof threads, "NUM_THREADS=%d", system_threads());
    char *options[] = {"TILED=YES", width, height, threads, is_big ? "BIGTIFF=YES" : "BIGTIFF=NO",
                       "COMPRESS=DEFLATE", "ZLEVEL=1", "PREDICTOR=3",
                       // Void tiles are written too, as not every reader takes a sparse file. But
                       // a file that is given up is closed without filling in the rest.
                       "SPARSE_OK=YES", "@WRITE_EMPTY_TILES_SYNCHRONOUSLY=YES", NULL};
    return GDALCreate(GDALGetDriverByName("GTiff"), path, samples->cols, samples->rows, 1,
                      GDT_Float32, options);
}

static void describe(GDALDatasetH dataset, const Georef *georef) {
    GDALSetRasterNoDataValue(GDALGetRasterBand(dataset, 1), NODATA);
    GDALSetRasterUnitType(GDALGetRasterBand(dataset, 1), "m");
    if (!georef->is_placed)
        return;
    double terms[6];
    gdal_to_geotransform(&georef->to_map, terms);
    GDALSetGeoTransform(dataset, terms);
    if (georef->crs.kind == CRS_NONE)
        return;
    const char *wkt = gdal_wkt_of(&georef->crs);
    char local[96];
    snprintf(local, sizeof local, "LOCAL_CS[\"local\",UNIT[\"unit\",%.17g]]", georef->crs.unit);
    GDALSetProjection(dataset, wkt ? wkt : local);
}

static Region region_of_run(const Writer *writer, int run) {
    Region whole = {.cols = writer->samples->cols, .rows = writer->samples->rows};
    Region region = {.col = run % writer->runs_across * RUN_COLS,
                     .row = run / writer->runs_across * TILE_SIDE,
                     .cols = RUN_COLS,
                     .rows = TILE_SIDE};
    return region_overlap(region, whole);
}

// The tile that starts at this column of a run. What lies beyond the run is void.
VECTORISED static void cut_tile(const float *restrict values, Region run, int first_col,
                                float *restrict tile) {
    for (int row = 0; row < TILE_SIDE; row++, tile += TILE_SIDE) {
        int cols = row < run.rows ? min_int(TILE_SIDE, run.cols - first_col) : 0;
        size_t start = index_of(first_col, row, run.cols);
        for (int col = 0; col < cols; col++)
            tile[col] = isnan(values[start + (size_t)col]) ? NODATA : values[start + (size_t)col];
        for (int col = cols; col < TILE_SIDE; col++)
            tile[col] = NODATA;
    }
}

static bool write_tiles(Writer *writer, Region run, const float *values, Error *error) {
    GDALRasterBandH band = GDALGetRasterBand(writer->dataset, 1);
    gdal_forget();
    for (int col = 0; col < run.cols; col += TILE_SIDE) {
        cut_tile(values, run, col, writer->tile);
        CPLErr status =
            GDALWriteBlock(band, (run.col + col) / TILE_SIDE, run.row / TILE_SIDE, writer->tile);
        if (!gdal_check(status == CE_None, UNWRITTEN, error))
            return fail_in(error, writer->path);
    }
    return progress_advance(writer->samples->progress, 1.0 / writer->run_count, error);
}

// False if an earlier run has failed, so that the turn will never come.
static bool wait_for_turn(Writer *writer, int run) {
    lock_take(&writer->lock);
    while (writer->turn != run && !writer->has_failed)
        lock_wait(&writer->lock);
    bool has_turn = !writer->has_failed;
    lock_release(&writer->lock);
    return has_turn;
}

static void end_turn(Writer *writer, bool has_failed) {
    lock_take(&writer->lock);
    writer->turn++;
    writer->has_failed = has_failed;
    lock_wake(&writer->lock);
    lock_release(&writer->lock);
}

static bool write_run(void *context, int run, Error *error) {
    Writer *writer = context;
    Region region = region_of_run(writer, run);
    float *values = malloc(area_of(region.cols, region.rows) * sizeof *values);
    bool ok = values ? writer->samples->fill(writer->samples->context, region, values, error)
                     : fail_memory(error);
    if (wait_for_turn(writer, run)) {
        if (ok)
            ok = write_tiles(writer, region, values, error);
        end_turn(writer, !ok);
    }
    free(values);
    return ok;
}

static bool write_dataset(Writer *writer, const char *draft, const Georef *georef, Error *error) {
    gdal_start();
    writer->dataset = create_dataset(draft, writer->samples);
    if (writer->dataset)
        describe(writer->dataset, georef);
    bool ok = gdal_check(writer->dataset != NULL, UNWRITTEN, error);
    if (ok)
        ok = parallel_try(writer->run_count, write_run, writer, error);
    else
        error_prefix(error, writer->path);
    gdal_forget();
    if (writer->dataset)
        GDALClose(writer->dataset); // which writes the last tiles
    if (ok && !gdal_check(true, UNWRITTEN, error))
        return fail_in(error, writer->path);
    return ok;
}

static bool write_tiff(const char *draft, const char *path, const Samples *samples,
                       const Georef *georef, Error *error) {
    Writer writer = {.path = path,
                     .samples = samples,
                     .runs_across = divide_up(samples->cols, RUN_COLS),
                     .lock = LOCK_INITIALISER,
                     .tile = allocate(area_of(TILE_SIDE, TILE_SIDE), sizeof(float), error)};
    if (!writer.tile)
        return false;
    writer.run_count = writer.runs_across * divide_up(samples->rows, TILE_SIDE);
    bool ok = write_dataset(&writer, draft, georef, error);
    free(writer.tile);
    return ok;
}

static bool copy_to_output(const File *file, Outputs *outputs, const char *path, Error *error) {
    uint8_t *text = file_read_all(file, error);
    if (!text)
        return false;
    FILE *out = outputs_open(outputs, path, error);
    if (out)
        fwrite(text, 1, file->size, out);
    free(text);
    return out != NULL;
}

// GDAL puts a CRS that TIFF's keys cannot hold in an .aux.xml beside the draft. The sidecars of an
// older file of this name would override the new one's CRS, values and voids.
static bool replace_sidecars(Outputs *outputs, const char *path, const char *draft_aux,
                             Error *error) {
    if (!outputs_outdate(outputs, path_with_ending(path, ".ovr").text, error))
        return false;
    if (!outputs_outdate(outputs, path_with_ending(path, ".msk").text, error))
        return false;
    Path aux = path_with_ending(path, ".aux.xml");
    if (!file_exists(draft_aux))
        return outputs_outdate(outputs, aux.text, error);
    File file = {0};
    bool ok = file_open(&file, draft_aux, error);
    if (ok)
        ok = copy_to_output(&file, outputs, aux.text, error);
    file_close(&file);
    return ok;
}

bool geotiff_write(Outputs *outputs, const char *path, const Samples *samples, const Georef *georef,
                   Error *error) {
    Path draft_aux = path_with_ending(outputs_draft_path(outputs), ".aux.xml");
    bool ok = write_tiff(outputs_draft_path(outputs), path, samples, georef, error);
    if (ok)
        ok = replace_sidecars(outputs, path, draft_aux.text, error);
    remove(draft_aux.text);
    return ok;
}
