#include "formats/gdal/geotiff_header.h"

#include <stdio.h>

#include "formats/gdal/setup.h"

static void describe(GDALDatasetH dataset, const Georef *georef) {
    GDALSetRasterNoDataValue(GDALGetRasterBand(dataset, 1), GEOTIFF_NODATA);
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
        describe(dataset, georef);
        GDALClose(dataset);
    }
    return gdal_check(is_created, "could not be written", error);
}
