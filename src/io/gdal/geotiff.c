#include "io/geotiff.h"

#include <float.h>

#include "base/memory.h"
#include "io/gdal/setup.h"

// GDAL places a raster by the corner of its first cell, not its centre.
static void describe(GDALDatasetH dataset, const Georef *georef) {
    GDALSetRasterNoDataValue(GDALGetRasterBand(dataset, 1), -FLT_MAX);
    GDALSetRasterUnitType(GDALGetRasterBand(dataset, 1), "m");
    if (!georef->is_placed)
        return;
    const Affine *a = &georef->to_map;
    Xy corner = affine_apply(a, (Xy){-0.5, -0.5});
    GDALSetGeoTransform(dataset, (double[]){corner.x, a->per_col.x, a->per_row.x, corner.y,
                                            a->per_col.y, a->per_row.y});
    if (georef->crs.wkt)
        GDALSetProjection(dataset, georef->crs.wkt);
}

// Each row is a block of the file, and goes to it without passing through GDAL's cache.
static bool write_rows(GDALDatasetH dataset, const RowSource *rows, float *values) {
    for (int row = 0; row < rows->rows; row++) {
        rows->fill_row(rows->context, row, values);
        for (int col = 0; col < rows->cols; col++)
            values[col] = isnan(values[col]) ? -FLT_MAX : values[col];
        if (GDALWriteBlock(GDALGetRasterBand(dataset, 1), 0, row, values) != CE_None)
            return false;
    }
    return true;
}

bool geotiff_write(const char *path, const RowSource *rows, const Georef *georef, Error *error) {
    float *values = allocate((size_t)rows->cols, sizeof *values, error);
    if (!values)
        return false;
    gdal_start();
    gdal_forget();
    char *options[] = {"BLOCKYSIZE=1", NULL};
    GDALDatasetH dataset = GDALCreate(GDALGetDriverByName("GTiff"), path, rows->cols, rows->rows, 1,
                                      GDT_Float32, options);
    bool ok = dataset != NULL;
    if (ok) {
        describe(dataset, georef);
        ok = write_rows(dataset, rows, values);
        GDALClose(dataset);
    }
    free(values);
    return gdal_check(ok, "could not be written", error);
}
