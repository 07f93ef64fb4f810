#include "jobs/still.h"

#include "base/memory.h"
#include "formats/pfm.h"
#include "formats/picture.h"

// A sink that reports progress, and passes the rows on to another.
typedef struct {
    RowSink next;
    Progress *progress;
    double share_per_row;
} RowMeter;

static RowMeter meter_for(const Painter *painter, const View *view, RowSink next) {
    return (RowMeter){.next = next,
                      .progress = painter->progress,
                      .share_per_row = painter->share / view->size.height};
}

static bool meter_rows(void *context, const void *pixels, int first_row, int rows, Error *error) {
    const RowMeter *meter = context;
    if (!meter->next.take(meter->next.context, pixels, first_row, rows, error))
        return false;
    return progress_advance(meter->progress, rows * meter->share_per_row, error);
}

bool still_draw(const Painter *painter, const View *view, RowSink sink, Error *error) {
    captions_draw(painter->canvas, &painter->project->scenery, view, painter->labels);
    RowMeter meter = meter_for(painter, view, sink);
    return renderer_draw_picture(painter->renderer, view, &painter->quality, painter->canvas,
                                 (RowSink){.take = meter_rows, .context = &meter}, error);
}

static Picture shape_of(const View *view) {
    return (Picture){.cols = view->size.width,
                     .rows = view->size.height,
                     .channels = view->background == BACKGROUND_TRANSPARENT ? 4 : 3,
                     .white = 255};
}

typedef struct {
    const char *path;
    PngWriter *writer;
} PngFile;

static bool add_to_png(void *context, const void *pixels, int first_row, int rows, Error *error) {
    (void)first_row;
    const PngFile *png = context;
    if (!png_writer_add(png->writer, pixels, rows, error))
        return fail_in(error, png->path);
    return true;
}

static bool write_png(const Painter *painter, const View *view, const char *path, FILE *file,
                      Error *error) {
    Picture shape = shape_of(view);
    PngFile png = {.path = path, .writer = png_writer_open(file, &shape, error)};
    if (!png.writer)
        return fail_in(error, path);
    bool ok = still_draw(painter, view, (RowSink){.take = add_to_png, .context = &png}, error);
    png_writer_close(png.writer);
    return ok;
}

static bool write_jpeg(const Painter *painter, const View *view, const char *path, FILE *file,
                       Error *error) {
    Picture picture = shape_of(view);
    picture.samples = allocate(area_of(picture.cols, picture.rows), 3, error);
    if (!picture.samples) {
        error->advice = advice(REMEDY_SMALLER_SIZE);
        return fail_in(error, path);
    }
    RowStore store = {.pixels = picture.samples, .row_bytes = 3 * (size_t)picture.cols};
    bool ok = still_draw(painter, view, row_store_sink(&store), error);
    if (ok && !jpeg_write(file, &picture, error))
        ok = fail_in(error, path);
    picture_free(&picture);
    return ok;
}

bool still_write(const Painter *painter, const View *view, const char *path, Outputs *outputs,
                 Error *error) {
    FILE *file = outputs_open(outputs, path, error);
    if (!file)
        return false;
    if (path_is_jpeg(path))
        return write_jpeg(painter, view, path, file, error);
    return write_png(painter, view, path, file, error);
}

typedef struct {
    const char *path;
    PfmWriter writer;
} PfmFile;

static bool add_to_pfm(void *context, const void *pixels, int first_row, int rows, Error *error) {
    const PfmFile *pfm = context;
    if (!pfm_write_rows(&pfm->writer, pixels, first_row, rows, error))
        return fail_in(error, pfm->path);
    return true;
}

bool still_write_depth(const Painter *painter, const View *view, const char *path, Outputs *outputs,
                       Error *error) {
    FILE *file = outputs_open(outputs, path, error);
    if (!file)
        return false;
    PfmFile pfm = {.path = path, .writer = pfm_begin(file, view->size.width, view->size.height)};
    RowMeter meter = meter_for(painter, view, (RowSink){.take = add_to_pfm, .context = &pfm});
    return renderer_draw_distances(painter->renderer, view, &painter->quality,
                                   (RowSink){.take = meter_rows, .context = &meter}, error);
}
