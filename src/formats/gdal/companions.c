// What a GIS keeps beside a text grid: ESRI's .prj, and GDAL's .aux.xml.
#include <cpl_conv.h>
#include <cpl_minixml.h>
#include <cpl_string.h>

#include "base/text.h"
#include "formats/formats.h"
#include "formats/gdal/dataset.h"
#include "formats/store.h"

static bool is_wkt(OGRSpatialReferenceH crs, const char *text) {
    char *cursor = (char *)text + strspn(text, " \t\r\n");
    return OSRImportFromWkt(crs, &cursor) == OGRERR_NONE;
}

// Before WKT, a .prj had lines such as "Zunits FEET". "Units DS" are seconds of arc.
static bool read_old_prj(OGRSpatialReferenceH crs, const char *text, Source *source) {
    char **lines = CSLTokenizeString2(text, "\r\n", 0),
         **words = CSLTokenizeString2(text, " \t\r\n", 0);
    bool is_known = OSRImportFromESRI(crs, lines) == OGRERR_NONE && OSRGetName(crs);
    int units = CSLFindString(words, "Units"), heights = CSLFindString(words, "Zunits");
    if (is_known && units >= 0 && text_same(CSLGetField(words, units + 1), "DS")) {
        Affine to_degrees = {.per_col.x = 1.0 / 3600, .per_row.y = 1.0 / 3600};
        source->georef.to_map = affine_compose(&to_degrees, &source->georef.to_map);
    }
    if (heights >= 0 && source->unit_m == 0 && unit_from_name(CSLGetField(words, heights + 1)) > 0)
        gdal_read_unit(CSLGetField(words, heights + 1), source);
    CSLDestroy(lines);
    CSLDestroy(words);
    return is_known;
}

static bool read_crs_text(Source *source, const char *text, const char *path, Error *error) {
    OGRSpatialReferenceH crs = OSRNewSpatialReference(NULL);
    bool ok = true;
    if (is_wkt(crs, text) || read_old_prj(crs, text, source))
        ok = gdal_read_crs(crs, source, error);
    else
        notices_advise(&source->notices, advice(REMEDY_NOT_METRES),
                       "the CRS in %s is not understood, and is passed over", path_name(path));
    OSRRelease(crs);
    return ok;
}

static bool read_prj(Source *source, const char *text, const char *path, Error *error) {
    return source->georef.crs.kind != CRS_NONE || read_crs_text(source, text, path, error);
}

static bool read_aux(Source *source, const char *text, const char *path, double *nodata,
                     Error *error) {
    CPLXMLNode *tree = CPLParseXMLString(text);
    const CPLXMLNode *root = tree ? CPLGetXMLNode(tree, "=PAMDataset") : NULL;
    bool ok = root || fail(error, "%s is damaged; correct or remove it", path_name(path));
    if (ok) {
        source->scale = CPLAtof(CPLGetXMLValue(root, "PAMRasterBand.Scale", "1"));
        source->offset = CPLAtof(CPLGetXMLValue(root, "PAMRasterBand.Offset", "0"));
        *nodata = CPLAtof(CPLGetXMLValue(root, "PAMRasterBand.NoDataValue", "nan"));
        gdal_read_unit(CPLGetXMLValue(root, "PAMRasterBand.UnitType", ""), source);
        const char *crs = CPLGetXMLValue(root, "SRS", "");
        ok = !*crs || read_crs_text(source, crs, path, error);
    }
    CPLDestroyXMLNode(tree);
    if (ok && (!isnormal(source->scale) || !isfinite(source->offset)))
        return fail(error, "the scale or offset in %s is zero or not a number", path_name(path));
    return ok;
}

// NULL if it cannot be read. For free().
static char *load_text(Source *source, const char *path, Error *error) {
    gdal_start();
    char *text = source_add_file(source, path, error) ? store_read_text(path, error) : NULL;
    if (!text)
        error_prefix(error, path_name(path));
    return text;
}

// As in GDAL, the .aux.xml outranks the .prj.
bool companions_read(Source *source, const char *name, double *nodata, Error *error) {
    *nodata = NAN;
    bool ok = true;
    Path path = path_with_ending(name, ".aux.xml");
    if (store_exists(path.text)) {
        char *text = load_text(source, path.text, error);
        ok = text && read_aux(source, text + text_byte_order_mark(text), path.text, nodata, error);
        free(text);
    }
    if (ok && store_find_sibling(name, ".prj", &path)) {
        char *text = load_text(source, path.text, error);
        ok = text && read_prj(source, text + text_byte_order_mark(text), path.text, error);
        free(text);
    }
    return ok;
}
