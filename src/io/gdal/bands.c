#include "io/gdal/bands.h"

#include <string.h>

#include "base/memory.h"
#include "io/text_grid.h"

static const char *const UNREADABLE =
    "is damaged or cut off, or refers to a file that cannot be read";

static bool read_band(GDALRasterBandH band, Region r, GDALDataType type, void *out, Error *error) {
    return gdal_check(GDALRasterIO(band, GF_Read, r.col, r.row, r.cols, r.rows, out, r.cols, r.rows,
                                   type, 0, 0) == CE_None,
                      UNREADABLE, error);
}

// GDAL's mask stands for the nodata value, an alpha band and a mask file alike.
static bool apply_mask(GDALRasterBandH band, Region region, float *values, Error *error) {
    size_t count = area_of(region.cols, region.rows);
    uint8_t *valid = allocate(count, 1, error);
    bool ok = valid && read_band(GDALGetMaskBand(band), region, GDT_Byte, valid, error);
    int has_nodata = 0; // a mask file hides the nodata value, which holds all the same
    float nodata = (float)clamp(GDALGetRasterNoDataValue(band, &has_nodata), -3e38, 3e38);
    for (size_t i = 0; ok && i < count; i++)
        values[i] = valid[i] && !(has_nodata && values[i] == nodata) ? values[i] : NAN;
    free(valid);
    return ok;
}

// Nodata makes a void of a colour only if all three channels have it.
static bool apply_colour_mask(const Dataset *dataset, Region region, float *values, Error *error) {
    size_t count = area_of(region.cols, region.rows);
    uint8_t *valid = allocate(count, 3, error);
    bool ok = valid != NULL;
    for (size_t i = 0; ok && i < 3; i++)
        ok = read_band(GDALGetMaskBand(dataset->bands[i]), region, GDT_Byte, valid + i * count,
                       error);
    for (size_t i = 0; ok && i < count; i++)
        values[i] = valid[i] || valid[count + i] || valid[2 * count + i] ? values[i] : NAN;
    free(valid);
    return ok;
}

static float look_up(GDALColorTableH palette, float index, int channel) {
    const GDALColorEntry *entry =
        index >= 0 && index < 65536 ? GDALGetColorEntry(palette, (int)index) : NULL;
    return entry ? (float)(const short[]){entry->c1, entry->c2, entry->c3}[channel] : NAN;
}

static const char *driver_of(const Dataset *dataset) {
    return GDALGetDriverShortName(GDALGetDatasetDriver(dataset->dataset));
}

static bool check_text(Source *source, Dataset *dataset, Error *error) {
    TextGrid grid = {.is_esri = strcmp(driver_of(dataset), "AAIGrid") == 0,
                     .samples = area_of(GDALGetRasterXSize(dataset->dataset),
                                        GDALGetRasterYSize(dataset->dataset)),
                     .gaps_are_voids = dataset->uses_mask};
    dataset->needs_text_check = !text_grid_check(&source->file, grid, &source->notices, error);
    return !dataset->needs_text_check;
}

static bool read_channel(Source *source, int channel, Region region, float *out, Error *error) {
    Dataset *dataset = source->state;
    if (dataset->needs_text_check && !check_text(source, dataset, error))
        return false;
    GDALRasterBandH band = dataset->bands[dataset->palette ? 0 : channel];
    gdal_forget();
    if (!read_band(band, region, GDT_Float32, out, error))
        return false;
    if (dataset->uses_mask && !(dataset->bands[2] ? apply_colour_mask(dataset, region, out, error)
                                                  : apply_mask(band, region, out, error)))
        return false;
    size_t count = area_of(region.cols, region.rows);
    for (size_t i = 0; dataset->is_signed_byte && i < count; i++)
        out[i] -= out[i] > 127 ? 256 : 0;
    for (size_t i = 0; dataset->palette && i < count; i++)
        out[i] = look_up(dataset->palette, out[i], channel);
    return true;
}

static void use_overview(Source *source, double factor) {
    Dataset *dataset = source->state;
    GDALRasterBandH full = dataset->bands[0];
    for (int i = 0; i < GDALGetOverviewCount(full); i++) {
        GDALRasterBandH overview = GDALGetOverview(full, i);
        int cols = overview ? GDALGetRasterBandXSize(overview) : 0;
        if (cols < source->cols && cols * factor >= GDALGetRasterBandXSize(full)) {
            dataset->bands[0] = overview;
            source->cols = cols;
            source->rows = GDALGetRasterBandYSize(overview);
        }
    }
}

static bool has_item(GDALRasterBandH band, const char *key) {
    return GDALGetMetadataItem(band, key, "IMAGE_STRUCTURE") != NULL;
}

static void describe_samples(Source *source, Dataset *dataset) {
    GDALRasterBandH band = dataset->bands[0];
    GDALDataType type = GDALGetRasterDataType(band);
    dataset->is_signed_byte = type == GDT_Byte && has_item(band, "PIXELTYPE");
    source->sample_type = dataset->is_signed_byte ? "Int8" : GDALGetDataTypeName(type);
    source->scale = GDALGetRasterScale(band, NULL);
    source->offset = GDALGetRasterOffset(band, NULL);
    if (GDALDataTypeIsFloating(type)) {
        source->values = VALUES_EITHER;
        return;
    }
    double bits = has_item(band, "NBITS")
                      ? strtod(GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE"), NULL)
                      : GDALGetDataTypeSizeBits(type);
    bool is_signed = GDALDataTypeIsSigned(type) || dataset->is_signed_byte;
    source->black = is_signed ? -exp2(bits - 1) : 0;
    source->white = source->black + exp2(bits) - 1;
    source->values = is_signed ? VALUES_ABSOLUTE : VALUES_RELATIVE;
}

static void use_palette(Source *source) {
    Dataset *dataset = source->state;
    dataset->palette = GDALGetRasterColorTable(dataset->bands[0]);
    if (!dataset->palette)
        return;
    source->channels = 3;
    source->black = 0;
    source->white = 255;
    source->use_overview = NULL;
}

static bool may_be_picture(const char *driver) {
    static const char *const drivers[] = {"GTiff", "PNG", "JPEG", "VRT"};
    for (int i = 0; i < COUNT_OF(drivers); i++)
        if (strcmp(driver, drivers[i]) == 0)
            return true;
    return false;
}

// On a survey a palette only suggests colours for heights, and transparency marks voids.
static void choose_bands(Source *source, Dataset *dataset, bool is_picture) {
    int count = GDALGetRasterCount(dataset->dataset);
    GDALRasterBandH first = dataset->bands[0];
    bool has_alpha = GDALGetRasterColorInterpretation(GDALGetRasterBand(dataset->dataset, count)) ==
                     GCI_AlphaBand;
    if (is_picture)
        use_palette(source);
    if (dataset->palette || (count >= 3 && GDALGetRasterColorInterpretation(first) == GCI_RedBand))
        source->channels = 3;
    else if (count - has_alpha > 1)
        notices_add(
            &source->notices,
            "the first of its %d bands is read; to read another, extract it with gdal_translate -b",
            count);
    for (int i = 1; i < source->channels && !dataset->palette; i++)
        dataset->bands[i] = GDALGetRasterBand(dataset->dataset, i + 1);
    int mask = GDALGetMaskFlags(first);
    dataset->uses_mask = !(mask & GMF_ALL_VALID) && !(is_picture && (mask & GMF_ALPHA));
}

bool bands_attach(Source *source, Error *error) {
    Dataset *dataset = source->state;
    if (GDALGetRasterCount(dataset->dataset) < 1)
        return fail(error, "has no band of its own; extract one with gdal_translate");
    dataset->bands[0] = GDALGetRasterBand(dataset->dataset, 1);
    if (GDALDataTypeIsComplex(GDALGetRasterDataType(dataset->bands[0])))
        return fail(error, "holds complex numbers, not heights");
    describe_samples(source, dataset);
    if (!gdal_read_georef(dataset->dataset, source, error))
        return false;
    if (!isnormal(source->scale) || !isfinite(source->offset))
        return fail(error, "its scale or offset is zero or not a number");
    bool is_picture = may_be_picture(driver_of(dataset)) && !source->georef.has_cell &&
                      source->scale == 1 && source->offset == 0 && source->unit_m == 0;
    source->values = is_picture ? source->values : VALUES_ABSOLUTE;
    choose_bands(source, dataset, is_picture);
    source->read = read_channel;
    source->use_palette = use_palette;
    source->use_overview = source->channels == 1 ? use_overview : NULL;
    return true;
}
