// GDAL writes the tags, and this file adds the tiles, compressed by ISA-L. Through GDAL, DEFLATE at
// its fastest takes 17 CPU seconds a GiB, which is more than all the rest of a `diff`; ISA-L takes
// under 3.
//
// Workers each fill and compress a run of tiles, and then wait their turn to append it. So the
// tiles lie in order, however many threads there are, and only a run for each is in memory.
#include "formats/geotiff.h"

#include <errno.h>
#include <isa-l/igzip_lib.h>

#include "base/memory.h"
#include "formats/gdal/geotiff_header.h"
#include "formats/tiff_tags.h"
#include "platform/stream.h"
#include "platform/threads.h"

enum {
    SIDE = GEOTIFF_TILE_SIDE,
    ROW_BYTES = SIDE * sizeof(float),
    TILE_BYTES = SIDE * ROW_BYTES,
    MOST_STREAM_BYTES = TILE_BYTES + 64, // what will not compress is stored, with a few headers
    RUN_TILES = 4
};

// A classic TIFF ends at 4 GiB. This leaves room for its tags.
static const double MOST_CLASSIC_BYTES = 4.2e9;

typedef struct {
    const char *path; // for errors
    const Samples *samples;
    int tiles_across, tile_count;
    TiffValues offsets, byte_counts;
    FILE *file;
    size_t end; // of the file
    Lock lock;
    int turn; // the run to be appended next
    bool has_failed;
} Writer;

// A worker's memory.
typedef struct {
    int first_tile, count;
    size_t sizes[RUN_TILES];
    float values[SIDE * SIDE];
    uint8_t predicted[TILE_BYTES];
    uint8_t compressor_memory[ISAL_DEF_LVL1_DEFAULT];
    uint8_t streams[RUN_TILES * MOST_STREAM_BYTES]; // one after another
} Run;

// TIFF's floating-point predictor: a row's highest bytes come first, then its next highest, and so
// on, and each byte is stored as its difference from the one before.
VECTORISED static void predict_row(const float *restrict values, int cols, uint8_t *restrict out) {
    float row[SIDE];
    for (int i = 0; i < cols; i++)
        row[i] = isnan(values[i]) ? GEOTIFF_NODATA : values[i];
    for (int i = cols; i < SIDE; i++)
        row[i] = GEOTIFF_NODATA;
    uint32_t words[SIDE];
    memcpy(words, row, sizeof words);
    uint8_t planes[ROW_BYTES];
    for (int plane = 0; plane < 4; plane++)
        for (int i = 0; i < SIDE; i++)
            planes[plane * SIDE + i] = (uint8_t)(words[i] >> (24 - 8 * plane));
    out[0] = planes[0];
    for (int i = 1; i < ROW_BYTES; i++)
        out[i] = (uint8_t)(planes[i] - planes[i - 1]);
}

// Makes a zlib stream of the predicted tile.
static bool deflate_tile(Run *run, uint8_t *out, size_t *size, Error *error) {
    struct isal_zstream stream;
    isal_deflate_stateless_init(&stream);
    stream.gzip_flag = IGZIP_ZLIB;
    stream.level = 1;
    stream.level_buf = run->compressor_memory;
    stream.level_buf_size = sizeof run->compressor_memory;
    stream.next_in = run->predicted;
    stream.avail_in = TILE_BYTES;
    stream.end_of_stream = 1;
    stream.next_out = out;
    stream.avail_out = MOST_STREAM_BYTES;
    if (isal_deflate_stateless(&stream) != COMP_OK)
        return fail(error, "a tile could not be compressed");
    *size = stream.total_out;
    return true;
}

static bool compress_run(const Writer *writer, Run *run, Error *error) {
    const Samples *samples = writer->samples;
    uint8_t *stream = run->streams;
    for (int i = 0; i < run->count; i++) {
        div_t place = div(run->first_tile + i, writer->tiles_across);
        Region tile = {
            .col = place.rem * SIDE, .row = place.quot * SIDE, .cols = SIDE, .rows = SIDE};
        tile = region_overlap(tile, (Region){.cols = samples->cols, .rows = samples->rows});
        if (!samples->fill(samples->context, tile, run->values, error))
            return false;
        for (int row = 0; row < SIDE; row++)
            predict_row(run->values + index_of(0, row, tile.cols), row < tile.rows ? tile.cols : 0,
                        run->predicted + index_of(0, row, ROW_BYTES));
        if (!deflate_tile(run, stream, &run->sizes[i], error))
            return fail_in(error, writer->path);
        stream += run->sizes[i];
    }
    return true;
}

static bool fail_to_write(const Writer *writer, Error *error) {
    return fail(error, "%s: cannot write: %s", writer->path, strerror(errno));
}

static bool write_at(FILE *file, size_t offset, const void *data, size_t size) {
    return stream_seek(file, offset) && fwrite(data, 1, size, file) == size;
}

// Sets a tag's values for the tiles of a run, little-endian.
static bool write_values(FILE *file, const TiffValues *tag, const Run *run, const size_t *numbers) {
    uint8_t bytes[RUN_TILES * sizeof(uint64_t)];
    size_t size = 0;
    for (int i = 0; i < run->count; i++)
        for (size_t byte = 0; byte < tag->size; byte++)
            bytes[size++] = (uint8_t)(numbers[i] >> 8 * byte);
    return write_at(file, tag->offset + (size_t)run->first_tile * tag->size, bytes, size);
}

static bool append_run(Writer *writer, const Run *run, Error *error) {
    size_t start = writer->end;
    size_t offsets[RUN_TILES] = {0};
    for (int i = 0; i < run->count; i++) {
        offsets[i] = writer->end;
        writer->end += run->sizes[i];
    }
    if (!write_at(writer->file, start, run->streams, writer->end - start) ||
        !write_values(writer->file, &writer->offsets, run, offsets) ||
        !write_values(writer->file, &writer->byte_counts, run, run->sizes))
        return fail_to_write(writer, error);
    double share = (double)run->count / writer->tile_count;
    return progress_advance(writer->samples->progress, share, error);
}

// False if an earlier run has failed, so that the turn will never come.
static bool wait_for_turn(Writer *writer, int index) {
    lock_take(&writer->lock);
    while (writer->turn != index && !writer->has_failed)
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

// One that fails takes its turn too, or those after it would wait for ever.
static bool write_run(void *context, int index, Error *error) {
    Writer *writer = context;
    Run *run = malloc(sizeof *run);
    bool ok;
    if (run) {
        run->first_tile = index * RUN_TILES;
        run->count = min_int(RUN_TILES, writer->tile_count - run->first_tile);
        ok = compress_run(writer, run, error);
    } else {
        ok = fail_memory(error);
    }
    if (wait_for_turn(writer, index)) {
        if (ok)
            ok = append_run(writer, run, error);
        end_turn(writer, !ok);
    }
    free(run);
    return ok;
}

static bool find_tile_tag(const Writer *writer, const File *header, int tag, TiffValues *values,
                          Error *error) {
    if (!tiff_find_values(header, tag, values, error))
        return false;
    if (values->count != (size_t)writer->tile_count || values->size < sizeof(uint32_t))
        return fail(error, "could not be written, as GDAL left no room to list its tiles");
    return true;
}

static bool write_header(Writer *writer, const char *draft, const Georef *georef, Error *error) {
    double most_bytes = (double)writer->tile_count * MOST_STREAM_BYTES;
    if (!geotiff_header_write(draft, writer->samples->cols, writer->samples->rows, georef,
                              most_bytes > MOST_CLASSIC_BYTES, error))
        return false;
    File header = {0};
    bool ok = file_open(&header, draft, error);
    if (ok)
        ok = find_tile_tag(writer, &header, TIFF_TILE_OFFSETS, &writer->offsets, error);
    if (ok)
        ok = find_tile_tag(writer, &header, TIFF_TILE_BYTE_COUNTS, &writer->byte_counts, error);
    writer->end = header.size;
    file_close(&header);
    return ok;
}

static bool write_tiff(const char *draft, const char *path, const Samples *samples,
                       const Georef *georef, Error *error) {
    Writer writer = {.path = path,
                     .samples = samples,
                     .tiles_across = divide_up(samples->cols, SIDE),
                     .lock = LOCK_INITIALISER};
    writer.tile_count = writer.tiles_across * divide_up(samples->rows, SIDE);
    if (!write_header(&writer, draft, georef, error))
        return fail_in(error, path);
    writer.file = stream_open(draft, STREAM_AS_IT_IS);
    if (!writer.file)
        return fail_to_write(&writer, error);
    bool ok = parallel_try(divide_up(writer.tile_count, RUN_TILES), write_run, &writer, error);
    if (fclose(writer.file) != 0 && ok)
        return fail_to_write(&writer, error);
    return ok;
}

bool geotiff_write(Outputs *outputs, const char *path, const Samples *samples, const Georef *georef,
                   Error *error) {
    Path draft_aux = path_with_ending(outputs_draft_path(outputs), ".aux.xml");
    bool ok = write_tiff(outputs_draft_path(outputs), path, samples, georef, error);
    if (ok)
        ok = geotiff_replace_sidecars(outputs, path, draft_aux.text, error);
    file_remove(draft_aux.text);
    return ok;
}
