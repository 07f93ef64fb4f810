// Chooses a dataset's bands, and finds what their values mean.
#include "formats/gdal/dataset.h"

// NULL if the band has no such item.
static const char *structure_item(GDALRasterBandH band, const char *key) {
    return GDALGetMetadataItem(band, key, "IMAGE_STRUCTURE");
}

static void describe_samples(Source *source, Dataset *dataset) {
    GDALRasterBandH band = dataset_first_band(dataset);
    GDALDataType type = GDALGetRasterDataType(band);
    dataset->is_signed_byte = type == GDT_Byte && structure_item(band, "PIXELTYPE");
    source->sample_type = dataset->is_signed_byte ? "Int8" : GDALGetDataTypeName(type);
    source->scale = GDALGetRasterScale(band, NULL);
    source->offset = GDALGetRasterOffset(band, NULL);
    if (GDALDataTypeIsFloating(type)) {
        source->values = VALUES_EITHER;
        return;
    }
    const char *stated_bits = structure_item(band, "NBITS");
    double bits = stated_bits ? strtod(stated_bits, NULL) : GDALGetDataTypeSizeBits(type);
    bool is_signed = GDALDataTypeIsSigned(type) || dataset->is_signed_byte;
    source->black = is_signed ? -exp2(bits - 1) : 0;
    source->white = source->black + exp2(bits) - 1;
    source->values = is_signed ? VALUES_ABSOLUTE : VALUES_RELATIVE;
}

static void describe_voids(Dataset *dataset) {
    GDALRasterBandH band = dataset_first_band(dataset);
    dataset->uses_mask = !(GDALGetMaskFlags(band) & (GMF_ALL_VALID | GMF_ALPHA));

    int has_nodata = 0;
    double nodata = GDALGetRasterNoDataValue(band, &has_nodata);
    bool is_colour = dataset->bands[2] != 0;
    dataset->nodata = NAN;
    if (has_nodata && dataset->uses_mask && !is_colour && fabs(nodata) <= 3e38)
        dataset->nodata = (float)nodata;

    const char *missing = GDALGetMetadataItem(band, "missing_value", NULL);
    dataset->missing_value = NAN;
    if (missing && gdal_is_driver(dataset_header(dataset), "netCDF"))
        dataset->missing_value = strtof(missing, NULL);
}

static void use_palette(Source *source) {
    Dataset *dataset = source->state;
    if (!dataset->palette)
        return;
    dataset->uses_palette = true;
    source->channels = 3;
    source->black = 0;
    source->white = 255;
}

static const char *name_of(GDALRasterBandH band) {
    if (*GDALGetDescription(band))
        return GDALGetDescription(band);
    GDALColorInterp colour = GDALGetRasterColorInterpretation(band);
    bool is_colour = colour >= GCI_RedBand && colour <= GCI_AlphaBand;
    return is_colour ? GDALGetColorInterpretationName(colour) : "";
}

// Its number, or 0.
static int find_alpha(GDALDatasetH header) {
    for (int number = GDALGetRasterCount(header); number > 1; number--)
        if (GDALGetRasterColorInterpretation(GDALGetRasterBand(header, number)) == GCI_AlphaBand)
            return number;
    return 0;
}

// The band that was asked for; else red, green and blue; else the likeliest.
static bool choose_among(const Paths *names, Source *source, const Band *band, Error *error) {
    Dataset *dataset = source->state;
    int index = band_likeliest(names);
    if (band_is_given(band) && !band_find(band, names, "band", &index, error))
        return false;
    dataset->bands[0] = index + 1;
    if (band_is_given(band))
        return true;
    GDALColorInterp colour = GDALGetRasterColorInterpretation(dataset_first_band(dataset));
    bool has_alpha = find_alpha(dataset_header(dataset)) != 0;
    if (names->count >= 3 && colour == GCI_RedBand) {
        source->channels = 3;
        dataset->bands[1] = 2;
        dataset->bands[2] = 3;
    } else if (names->count - has_alpha > 1) {
        band_notice(names, index, "band", &source->notices);
    }
    return true;
}

static bool list_bands(GDALDatasetH header, Paths *names, Error *error) {
    for (int number = 1; number <= GDALGetRasterCount(header); number++)
        if (!paths_add(names, name_of(GDALGetRasterBand(header, number)), error))
            return false;
    if (names->count == 0)
        return fail(error, "holds no grid of values");
    return true;
}

static bool choose_bands(Source *source, const Band *band, Error *error) {
    Paths names = {0};
    bool ok = list_bands(dataset_header(source->state), &names, error);
    if (ok)
        ok = choose_among(&names, source, band, error);
    paths_free(&names);
    return ok;
}

// On a survey a palette only suggests colours for heights, and transparency marks voids.
static void describe_colours(Source *source, const SourceOptions *options) {
    Dataset *dataset = source->state;
    bool is_picture = dataset->handles.driver->may_be_picture && !source->georef.has_cell &&
                      source->scale == 1 && source->offset == 0 && source->unit_m == 0;
    if (!is_picture)
        source->values = VALUES_ABSOLUTE;
    int alpha = find_alpha(dataset_header(dataset));
    bool marks_voids = (!is_picture || options->is_web_tile) && !options->alpha_is_data;
    if (marks_voids && alpha != dataset->bands[0])
        dataset->alpha = alpha;
    GDALColorTableH palette = GDALGetRasterColorTable(dataset_first_band(dataset));
    if (palette)
        dataset->palette = GDALCloneColorTable(palette);
    source->use_palette = use_palette;
    if (is_picture)
        use_palette(source);
}

bool bands_describe(Source *source, const Band *band, const SourceOptions *options, Error *error) {
    Dataset *dataset = source->state;
    if (!choose_bands(source, band, error))
        return false;
    GDALRasterBandH first = dataset_first_band(dataset);
    if (GDALDataTypeIsComplex(GDALGetRasterDataType(first)))
        return fail(error, "holds complex numbers, not heights");
    describe_samples(source, dataset);
    if (!gdal_read_georef(dataset_header(dataset), first, source, error))
        return false;
    if (!isnormal(source->scale) || !isfinite(source->offset))
        return fail(error, "its scale or offset is zero or not a number");
    describe_voids(dataset);
    describe_colours(source, options);
    return true;
}
