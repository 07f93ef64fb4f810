#include "jobs/export/raster_files.h"

#include "formats/exr_writer.h"
#include "formats/geotiff.h"
#include "formats/r16.h"

// The context of each one's BandSink.
typedef struct {
    const ExportTile *tile;
    void *writer;
} TileWriter;

static Picture shape_of(const ExportTile *tile, PixelSource pixels) {
    return (Picture){.cols = tile->region.cols,
                     .rows = tile->region.rows,
                     .channels = (int)(pixels.pixel_size / sizeof(uint16_t)),
                     .white = UINT16_MAX};
}

static bool add_to_png(void *context, const void *pixels, int rows, Error *error) {
    const TileWriter *png = context;
    if (!png_writer_add(png->writer, pixels, rows, error))
        return fail_in(error, png->tile->path.text);
    return true;
}

bool raster_write_png(const Export *export, const ExportTile *tile, PixelSource pixels,
                      Error *error) {
    Picture shape = shape_of(tile, pixels);
    TileWriter png = {.tile = tile, .writer = png_writer_open(tile->file, &shape, error)};
    if (!png.writer)
        return fail_in(error, tile->path.text);
    BandSink sink = {.take = add_to_png, .context = &png, .file = tile->file};
    bool ok = bands_write(pixels, tile->region, sink, &export->log->progress, error);
    png_writer_close(png.writer);
    return ok;
}

static bool add_to_raw(void *context, const void *pixels, int rows, Error *error) {
    (void)error;
    const TileWriter *raw = context;
    r16_write_samples(raw->tile->file, pixels, area_of(raw->tile->region.cols, rows));
    return true;
}

bool raster_write_raw(const Export *export, const ExportTile *tile, PixelSource pixels,
                      Error *error) {
    BandSink sink = {.take = add_to_raw,
                     .context = &(TileWriter){.tile = tile},
                     .starts_south = export->result->raster.starts_south,
                     .file = tile->file};
    if (!bands_write(pixels, tile->region, sink, &export->log->progress, error))
        return false;
    return r16_write_sidecar(export->outputs, tile->path.text, tile->region.cols, tile->region.rows,
                             &export->log->notices, error);
}

static bool add_to_exr(void *context, const void *pixels, int rows, Error *error) {
    const TileWriter *exr = context;
    if (!exr_writer_add(exr->writer, pixels, rows, error))
        return fail_in(error, exr->tile->path.text);
    return true;
}

bool raster_write_exr(const Export *export, const ExportTile *tile, PixelSource pixels,
                      Error *error) {
    const char *channel = export->engine->exr_channel ? export->engine->exr_channel : "Y";
    TileWriter exr = {.tile = tile,
                      .writer = exr_writer_open(tile->file, tile->region.cols, tile->region.rows,
                                                channel, error)};
    if (!exr.writer)
        return fail_in(error, tile->path.text);
    BandSink sink = {.take = add_to_exr, .context = &exr, .file = tile->file};
    bool ok = bands_write(pixels, tile->region, sink, &export->log->progress, error);
    exr_writer_close(exr.writer);
    return ok;
}

// It borrows the terrain's CRS.
static Georef georef_of(const Export *export, const ExportTile *tile) {
    const Terrain *terrain = &export->project->terrain;
    const Grid *grid = &export->result->raster.grid;
    Affine to_own = grid_from_resized(&terrain->grid, grid->cols, grid->rows);
    to_own.origin = affine_apply(&to_own, (Xy){tile->region.col, tile->region.row});
    Georef georef = terrain->georef;
    georef.to_map = affine_compose(&georef.to_map, &to_own);
    return georef;
}

static bool add_to_tif(void *context, const void *pixels, int rows, Error *error) {
    return tiff_writer_add(context, pixels, rows, error);
}

bool raster_write_picture_tif(const Export *export, const ExportTile *tile, PixelSource pixels,
                              Error *error) {
    Picture shape = shape_of(tile, pixels);
    Georef georef = georef_of(export, tile);
    TiffWriter *tif = tiff_writer_open(export->outputs, tile->path.text, &shape, &georef, error);
    if (!tif)
        return false;
    BandSink sink = {.take = add_to_tif, .context = tif};
    bool ok = bands_write(pixels, tile->region, sink, &export->log->progress, error);
    tiff_writer_close(tif);
    return ok;
}

typedef struct {
    PixelSource pixels;
    Region region;
} TileSource;

static bool fill_from_tile(void *context, Region region, float *values, Error *error) {
    const TileSource *tile = context;
    region.col += tile->region.col;
    region.row += tile->region.row;
    return tile->pixels.fill(tile->pixels.context, region, values, error);
}

bool raster_write_float_tif(const Export *export, const ExportTile *tile, PixelSource pixels,
                            Error *error) {
    Samples samples = {.cols = tile->region.cols,
                       .rows = tile->region.rows,
                       .fill = fill_from_tile,
                       .context = &(TileSource){.pixels = pixels, .region = tile->region},
                       .progress = &export->log->progress};
    Georef georef = georef_of(export, tile);
    return geotiff_write(export->outputs, tile->path.text, &samples, &georef, error);
}
