#include "jobs/export/bands.h"

#include "base/memory.h"
#include "platform/threads.h"

// A band is as tall as the tiles of most files, unless it would then take too much memory.
enum { BAND_ROWS = 512, BAND_BYTES = 1 << 25, PIECE_SAMPLES = 1 << 18 };

// A band is written in slices of about so many samples, so that it can be cancelled between them.
enum { SLICE_SAMPLES = 1 << 21 };

typedef struct {
    Region region;
    char *pixels; // in the order of the file
} BandPixels;

typedef struct {
    PixelSource source;
    BandSink sink;
    Region whole;
    Progress *progress;
    BandPixels filling, writing;
    int piece_cols;
} Stream;

static char *pixel_of(const Stream *stream, BandPixels band, int col, int row) {
    return band.pixels + index_of(col, row, band.region.cols) * stream->source.pixel_size;
}

static bool fill_piece(const Stream *stream, int index, Error *error) {
    Region piece = stream->filling.region;
    int first_col = index * stream->piece_cols;
    piece.col += first_col;
    piece.cols = min_int(stream->piece_cols, piece.cols - first_col);
    size_t row_size = (size_t)piece.cols * stream->source.pixel_size;
    char *pixels = allocate((size_t)piece.rows, row_size, error);
    if (!pixels)
        return false;
    bool ok = stream->source.fill(stream->source.context, piece, pixels, error);
    for (int row = 0; row < piece.rows; row++) {
        int place = stream->sink.starts_south ? piece.rows - 1 - row : row;
        memcpy(pixel_of(stream, stream->filling, first_col, place), pixels + (size_t)row * row_size,
               row_size);
    }
    free(pixels);
    if (!ok)
        return false;
    return progress_advance(stream->progress, 0, error);
}

static bool write_band(const Stream *stream, Error *error) {
    BandPixels band = stream->writing;
    int slice_rows = SLICE_SAMPLES / stream->whole.cols;
    for (int row = 0; row < band.region.rows; row += slice_rows) {
        int rows = min_int(slice_rows, band.region.rows - row);
        if (!stream->sink.take(stream->sink.context, pixel_of(stream, band, 0, row), rows, error))
            return false;
        if (!progress_advance(stream->progress, (double)rows / stream->whole.rows, error))
            return false;
    }
    return true;
}

static bool write_or_fill(void *context, int index, Error *error) {
    return index == 0 ? write_band(context, error) : fill_piece(context, index - 1, error);
}

static bool stream_bands(Stream *stream, int band_rows, Error *error) {
    Region whole = stream->whole;
    for (int done = 0; done < whole.rows; done += band_rows) {
        Region band = whole;
        band.rows = min_int(band_rows, whole.rows - done);
        band.row += stream->sink.starts_south ? whole.rows - done - band.rows : done;
        stream->filling.region = band;
        if (!parallel_try(1 + divide_up(whole.cols, stream->piece_cols), write_or_fill, stream,
                          error))
            return false;
        if (stream->sink.file && ferror(stream->sink.file))
            return true;
        BandPixels filled = stream->filling;
        stream->filling = stream->writing;
        stream->writing = filled;
    }
    return write_band(stream, error);
}

bool bands_write(PixelSource source, Region region, BandSink sink, Progress *progress,
                 Error *error) {
    int band_rows = BAND_ROWS;
    while (area_of(region.cols, band_rows) * source.pixel_size > BAND_BYTES)
        band_rows /= 2;
    band_rows = min_int(band_rows, region.rows);
    size_t band_size = area_of(region.cols, band_rows) * source.pixel_size;
    char *bands = allocate(2, band_size, error);
    if (!bands)
        return false;
    Stream stream = {.source = source,
                     .sink = sink,
                     .whole = region,
                     .progress = progress,
                     .filling.pixels = bands,
                     .writing.pixels = bands + band_size,
                     .piece_cols = PIECE_SAMPLES / band_rows};
    bool ok = stream_bands(&stream, band_rows, error);
    free(bands);
    return ok;
}
