#include "formats/gdal/geotiff_header.h"

#include <stdio.h>

void geotiff_place(GDALDatasetH dataset, const Georef *georef) {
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

bool geotiff_header_write(const char *path, int cols, int rows, const Georef *georef, bool is_big,
                          Error *error) {
    char width[32], height[32];
    snprintf(width, sizeof width, "BLOCKXSIZE=%d", GEOTIFF_TILE_SIDE);
    snprintf(height, sizeof height, "BLOCKYSIZE=%d", GEOTIFF_TILE_SIDE);
    char *kind = is_big ? "BIGTIFF=YES" : "BIGTIFF=NO";
    char *options[] = {"ENDIANNESS=LITTLE",
                       "COMPRESS=DEFLATE",
                       "PREDICTOR=3",
                       "SPARSE_OK=YES",
                       "TILED=YES",
                       width,
                       height,
                       kind,
                       NULL};
    gdal_start();
    GDALDatasetH dataset =
        GDALCreate(GDALGetDriverByName("GTiff"), path, cols, rows, 1, GDT_Float32, options);
    bool is_created = dataset != NULL;
    if (is_created) {
        GDALSetRasterNoDataValue(GDALGetRasterBand(dataset, 1), GEOTIFF_NODATA);
        GDALSetRasterUnitType(GDALGetRasterBand(dataset, 1), "m");
        geotiff_place(dataset, georef);
        GDALClose(dataset);
    }
    return gdal_check(is_created, "could not be written", error);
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

bool geotiff_replace_sidecars(Outputs *outputs, const char *path, const char *draft_aux,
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
