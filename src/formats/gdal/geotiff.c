#include "formats/geotiff.h"

#include <float.h>
#include <stdio.h>

#include "base/memory.h"
#include "formats/gdal/setup.h"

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
    const char *wkt = gdal_wkt_of(&georef->crs);
    char local[96];
    snprintf(local, sizeof local, "LOCAL_CS[\"local\",UNIT[\"unit\",%.17g]]", georef->crs.unit);
    if (georef->crs.kind != CRS_NONE)
        GDALSetProjection(dataset, wkt ? wkt : local);
}

// Each row is a block of the file, and goes to it without passing through GDAL's cache.
static bool write_rows(GDALDatasetH dataset, const Samples *rows, float *values) {
    for (int row = 0; row < rows->rows; row++) {
        Error error;
        if (!rows->fill(rows->context, (Region){0, row, rows->cols, 1}, values, &error))
            return false;
        for (int col = 0; col < rows->cols; col++)
            values[col] = isnan(values[col]) ? -FLT_MAX : values[col];
        if (GDALWriteBlock(GDALGetRasterBand(dataset, 1), 0, row, values) != CE_None)
            return false;
    }
    return true;
}

static bool write_tiff(const char *path, const Samples *rows, const Georef *georef, Error *error) {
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

// GDAL puts a CRS that TIFF's keys cannot hold in an .aux.xml beside the draft.
static bool adopt_aux(Outputs *outputs, const char *draft, const char *path, Error *error) {
    File file = {0};
    uint8_t *text = file_open(&file, draft, error) ? file_read_all(&file, error) : NULL;

    FILE *out = text ? outputs_open(outputs, path, error) : NULL;
    if (out)
        fwrite(text, 1, file.size, out);
    free(text);
    file_close(&file);
    return out != NULL;
}

bool geotiff_write(Outputs *outputs, const char *path, const Samples *rows, const Georef *georef,
                   Error *error) {
    Path aux = path_with_ending(outputs_draft_path(outputs), ".aux.xml");
    bool ok = write_tiff(outputs_draft_path(outputs), rows, georef, error) || fail_in(error, path);

    // Those of an older file of this name would override the new one's CRS, values and voids.
    static const char *const endings[] = {".aux.xml", ".ovr", ".msk"};
    for (int i = 0; ok && i < COUNT_OF(endings); i++) {
        Path sibling = path_with_ending(path, endings[i]);
        bool is_replaced = i == 0 && file_exists(aux.text);
        ok = is_replaced ? adopt_aux(outputs, aux.text, sibling.text, error)
                         : outputs_outdate(outputs, sibling.text, error);
    }
    remove(aux.text);
    return ok;
}
