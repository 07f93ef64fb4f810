// Reading the samples of an open dataset.
#include <string.h>

#include "base/memory.h"
#include "formats/gdal/dataset.h"

static const char *const UNREADABLE =
    "is damaged or cut off, or refers to a file that cannot be read";

static bool read_band(GDALRasterBandH band, Region r, GDALDataType type, void *out, Error *error) {
    return gdal_check(GDALRasterIO(band, GF_Read, r.col, r.row, r.cols, r.rows, out, r.cols, r.rows,
                                   type, 0, 0) == CE_None,
                      UNREADABLE, error);
}

// GDAL's mask stands for the nodata value and a mask file alike.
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

// GDAL's mask would do this only for unsigned integers, and only with no nodata value.
static bool apply_alpha(GDALRasterBandH band, Region region, float *values, Error *error) {
    size_t count = area_of(region.cols, region.rows);
    float *alpha = allocate(count, sizeof *alpha, error);
    bool ok = alpha && read_band(band, region, GDT_Float32, alpha, error);
    for (size_t i = 0; ok && i < count; i++)
        values[i] = alpha[i] > 0 ? values[i] : NAN;
    free(alpha);
    return ok;
}

static bool read_with_voids(const Dataset *dataset, int channel, Region region, float *out,
                            Error *error) {
    GDALRasterBandH band = dataset->bands[dataset->palette ? 0 : channel];
    gdal_forget();
    if (!read_band(band, region, GDT_Float32, out, error))
        return false;
    if (dataset->uses_mask && !(dataset->bands[2] ? apply_colour_mask(dataset, region, out, error)
                                                  : apply_mask(band, region, out, error)))
        return false;
    return !dataset->alpha || apply_alpha(dataset->alpha, region, out, error);
}

static bool read_channel(Source *source, int channel, Region region, float *out, Error *error) {
    const Dataset *dataset = source->state;
    gdal_enter(dataset->driver);
    bool is_read = read_with_voids(dataset, channel, region, out, error);
    gdal_leave(dataset->driver);
    if (!is_read)
        return false;
    size_t count = area_of(region.cols, region.rows);
    for (size_t i = 0; dataset->is_signed_byte && i < count; i++)
        out[i] -= out[i] > 127 ? 256 : 0;
    for (size_t i = 0; !isnan(dataset->missing_value) && i < count; i++)
        out[i] = out[i] == dataset->missing_value ? NAN : out[i];
    for (size_t i = 0; dataset->palette && i < count; i++)
        out[i] = look_up(dataset->palette, out[i], channel);
    return true;
}

static void use_overview(Source *source, double factor) {
    Dataset *dataset = source->state;
    GDALRasterBandH full = dataset->bands[0];
    gdal_enter(dataset->driver);
    for (int i = 0; i < GDALGetOverviewCount(full); i++) {
        GDALRasterBandH overview = GDALGetOverview(full, i);
        int cols = overview ? GDALGetRasterBandXSize(overview) : 0;
        if (cols < source->cols && cols * factor >= GDALGetRasterBandXSize(full)) {
            dataset->bands[0] = overview;
            source->cols = cols;
            source->rows = GDALGetRasterBandYSize(overview);
        }
    }
    gdal_leave(dataset->driver);
}

static bool has_item(GDALRasterBandH band, const char *key) {
    return GDALGetMetadataItem(band, key, "IMAGE_STRUCTURE") != NULL;
}

static void describe_samples(Source *source, Dataset *dataset) {
    GDALRasterBandH band = dataset->bands[0];
    GDALDataType type = GDALGetRasterDataType(band);
    dataset->is_signed_byte = type == GDT_Byte && has_item(band, "PIXELTYPE");
    source->sample_type = dataset->is_signed_byte ? "Int8" : GDALGetDataTypeName(type);
    const char *missing = GDALGetMetadataItem(band, "missing_value", NULL);
    bool has_missing = missing && gdal_is_driver(dataset->dataset, "netCDF");
    dataset->missing_value = has_missing ? strtof(missing, NULL) : NAN;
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

static const char *name_of(GDALRasterBandH band) {
    GDALColorInterp colour = GDALGetRasterColorInterpretation(band);
    if (*GDALGetDescription(band))
        return GDALGetDescription(band);
    bool is_colour = colour >= GCI_RedBand && colour <= GCI_AlphaBand;
    return is_colour ? GDALGetColorInterpretationName(colour) : "";
}

static GDALRasterBandH find_alpha(GDALDatasetH dataset) {
    for (int number = GDALGetRasterCount(dataset); number > 1; number--) {
        GDALRasterBandH band = GDALGetRasterBand(dataset, number);
        if (GDALGetRasterColorInterpretation(band) == GCI_AlphaBand)
            return band;
    }
    return NULL;
}

// The band that was asked for; else red, green and blue; else the likeliest.
static bool choose_among(const Paths *names, Source *source, const Band *band, Error *error) {
    Dataset *dataset = source->state;
    int index = band_likeliest(names);
    if (band_is_given(band) && !band_find(band, names, "band", &index, error))
        return false;
    dataset->bands[0] = GDALGetRasterBand(dataset->dataset, index + 1);
    if (band_is_given(band))
        return true;
    if (names->count >= 3 && GDALGetRasterColorInterpretation(dataset->bands[0]) == GCI_RedBand) {
        source->channels = 3;
        dataset->bands[1] = GDALGetRasterBand(dataset->dataset, 2);
        dataset->bands[2] = GDALGetRasterBand(dataset->dataset, 3);
    } else if (names->count - (find_alpha(dataset->dataset) != NULL) > 1) {
        band_notice(names, index, "band", &source->notices);
    }
    return true;
}

static bool choose_bands(Source *source, const Band *band, Error *error) {
    const Dataset *dataset = source->state;
    int count = GDALGetRasterCount(dataset->dataset);
    if (count < 1)
        return fail(error, "holds no grid of values");
    Paths names = {0};
    bool ok = true;
    for (int number = 1; ok && number <= count; number++)
        ok = paths_add(&names, name_of(GDALGetRasterBand(dataset->dataset, number)), error);
    ok = ok && choose_among(&names, source, band, error);
    paths_free(&names);
    return ok;
}

bool bands_attach(Source *source, const Band *band, bool is_web_tile, Error *error) {
    Dataset *dataset = source->state;
    if (!choose_bands(source, band, error))
        return false;
    GDALRasterBandH first = dataset->bands[0];
    if (GDALDataTypeIsComplex(GDALGetRasterDataType(first)))
        return fail(error, "holds complex numbers, not heights");
    describe_samples(source, dataset);
    if (!gdal_read_georef(dataset->dataset, first, source, error))
        return false;
    if (!isnormal(source->scale) || !isfinite(source->offset))
        return fail(error, "its scale or offset is zero or not a number");

    // On a survey a palette only suggests colours for heights, and transparency marks voids.
    bool is_picture = dataset->driver->may_be_picture && !source->georef.has_cell &&
                      source->scale == 1 && source->offset == 0 && source->unit_m == 0;
    if (!is_picture)
        source->values = VALUES_ABSOLUTE;
    GDALRasterBandH alpha = find_alpha(dataset->dataset);
    dataset->alpha = (!is_picture || is_web_tile) && alpha != first ? alpha : NULL;
    dataset->uses_mask = !(GDALGetMaskFlags(first) & (GMF_ALL_VALID | GMF_ALPHA));
    source->read = read_channel;
    source->use_palette = use_palette;
    source->use_overview = source->channels == 1 && !dataset->alpha ? use_overview : NULL;
    if (is_picture)
        use_palette(source);
    return true;
}
