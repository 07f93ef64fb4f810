// Pictures as GeoTIFF. They are in strips of one row, so that GDAL need keep none back.
#include "base/memory.h"
#include "formats/gdal/geotiff_header.h"
#include "formats/geotiff.h"

struct TiffWriter {
    Outputs *outputs;
    const char *path;
    Path draft_aux;
    Picture shape;
    GDALDatasetH dataset; // NULL once it is ended
    int next_row;
};

static GDALDatasetH create(const char *draft, const Picture *shape) {
    char *options[] = {"COMPRESS=DEFLATE",
                       "PREDICTOR=2",
                       "ZLEVEL=1",
                       "BLOCKYSIZE=1",
                       "BIGTIFF=IF_SAFER",
                       "ALPHA=UNSPECIFIED",
                       shape->channels >= 3 ? "PHOTOMETRIC=RGB" : "PHOTOMETRIC=MINISBLACK",
                       NULL};
    gdal_start();
    return GDALCreate(GDALGetDriverByName("GTiff"), draft, shape->cols, shape->rows,
                      shape->channels, GDT_UInt16, options);
}

static bool check(const TiffWriter *writer, bool succeeded, Error *error) {
    if (!gdal_check(succeeded, "could not be written", error))
        return fail_in(error, writer->path);
    return true;
}

TiffWriter *tiff_writer_open(Outputs *outputs, const char *path, const Picture *shape,
                             const Georef *georef, Error *error) {
    TiffWriter *writer = allocate(1, sizeof *writer, error);
    if (!writer)
        return NULL;
    *writer = (TiffWriter){.outputs = outputs,
                           .path = path,
                           .draft_aux = path_with_ending(outputs_draft_path(outputs), ".aux.xml"),
                           .shape = *shape,
                           .dataset = create(outputs_draft_path(outputs), shape)};
    if (writer->dataset) {
        for (int band = 1; band <= shape->channels; band++)
            GDALSetRasterNoDataValue(GDALGetRasterBand(writer->dataset, band), 0);
        geotiff_place(writer->dataset, georef);
    }
    if (check(writer, writer->dataset != NULL, error))
        return writer;
    tiff_writer_close(writer);
    return NULL;
}

static bool end_file(TiffWriter *writer, Error *error) {
    GDALClose(writer->dataset);
    writer->dataset = NULL;
    if (!check(writer, true, error))
        return false;
    return geotiff_replace_sidecars(writer->outputs, writer->path, writer->draft_aux.text, error);
}

// The rows leave GDAL's cache at once, or a thread that reads a map might write them to make room.
bool tiff_writer_add(TiffWriter *writer, const void *samples, int rows, Error *error) {
    int cols = writer->shape.cols, channels = writer->shape.channels;
    int sample_size = sizeof(uint16_t), pixel_size = channels * sample_size;
    gdal_start();
    CPLErr result = GDALDatasetRasterIO(writer->dataset, GF_Write, 0, writer->next_row, cols, rows,
                                        (void *)samples, cols, rows, GDT_UInt16, channels, NULL,
                                        pixel_size, cols * pixel_size, sample_size);
    GDALFlushCache(writer->dataset);
    if (!check(writer, result == CE_None, error))
        return false;
    writer->next_row += rows;
    if (writer->next_row < writer->shape.rows)
        return true;
    return end_file(writer, error);
}

void tiff_writer_close(TiffWriter *writer) {
    if (!writer)
        return;
    if (writer->dataset)
        GDALClose(writer->dataset);
    file_remove(writer->draft_aux.text);
    free(writer);
}
