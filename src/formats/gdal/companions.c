// What a GIS keeps beside a file that has no room for it: ESRI's .prj, GDAL's .aux.xml, and the
// world file.
#include <cpl_conv.h>
#include <cpl_minixml.h>
#include <cpl_string.h>

#include "base/text.h"
#include "formats/formats.h"
#include "formats/gdal/dataset.h"
#include "formats/store.h"
#include "formats/world_file.h"

static bool is_wkt(OGRSpatialReferenceH crs, const char *text) {
    char *cursor = (char *)text + strspn(text, " \t\r\n");
    return OSRImportFromWkt(crs, &cursor) == OGRERR_NONE;
}

// Empty if there is none.
static const char *word_after(char **words, const char *key) {
    int index = CSLFindString(words, key);
    return index < 0 ? "" : CSLGetField(words, index + 1);
}

// Before WKT, a .prj had lines such as "Zunits FEET". "Units DS" are seconds of arc.
static bool read_old_prj(OGRSpatialReferenceH crs, const char *text, Source *source) {
    char **lines = CSLTokenizeString2(text, "\r\n", 0);
    char **words = CSLTokenizeString2(text, " \t\r\n", 0);
    bool is_known = OSRImportFromESRI(crs, lines) == OGRERR_NONE && OSRGetName(crs);
    if (is_known && text_same(word_after(words, "Units"), "DS")) {
        Affine to_degrees = {.per_col.x = 1.0 / 3600, .per_row.y = 1.0 / 3600};
        source->georef.to_map = affine_compose(&to_degrees, &source->georef.to_map);
    }
    const char *vertical_unit = word_after(words, "Zunits");
    if (source->unit_m == 0 && unit_from_name(vertical_unit) > 0)
        gdal_read_unit(vertical_unit, source);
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

static bool read_aux_tree(Source *source, const CPLXMLNode *root, const char *path, double *nodata,
                          Error *error) {
    if (!root)
        return fail(error, "%s is damaged; correct or remove it", path_name(path));
    source->scale = CPLAtof(CPLGetXMLValue(root, "PAMRasterBand.Scale", "1"));
    source->offset = CPLAtof(CPLGetXMLValue(root, "PAMRasterBand.Offset", "0"));
    if (!isnormal(source->scale) || !isfinite(source->offset))
        return fail(error, "the scale or offset in %s is zero or not a number", path_name(path));
    *nodata = CPLAtof(CPLGetXMLValue(root, "PAMRasterBand.NoDataValue", "nan"));
    gdal_read_unit(CPLGetXMLValue(root, "PAMRasterBand.UnitType", ""), source);
    const char *crs = CPLGetXMLValue(root, "SRS", "");
    if (!*crs)
        return true;
    return read_crs_text(source, crs, path, error);
}

// NULL if it cannot be read. For free().
static char *load_text(Source *source, const char *path, Error *error) {
    gdal_start();
    if (!gdal_check_data(error) || !source_add_file(source, path, error))
        return NULL;
    char *text = store_read_text(path, error);
    if (!text)
        error_prefix(error, path_name(path));
    return text;
}

static bool read_aux(Source *source, const char *path, double *nodata, Error *error) {
    char *text = load_text(source, path, error);
    if (!text)
        return false;
    CPLXMLNode *tree = CPLParseXMLString(text + text_byte_order_mark(text));
    const CPLXMLNode *root = tree ? CPLGetXMLNode(tree, "=PAMDataset") : NULL;
    bool ok = read_aux_tree(source, root, path, nodata, error);
    CPLDestroyXMLNode(tree);
    free(text);
    return ok;
}

// As in GDAL, a CRS from the .aux.xml outranks it.
static bool read_prj(Source *source, const char *path, Error *error) {
    char *text = load_text(source, path, error);
    if (!text)
        return false;
    bool ok = true;
    if (source->georef.crs.kind == CRS_NONE)
        ok = read_crs_text(source, text + text_byte_order_mark(text), path, error);
    free(text);
    return ok;
}

bool companions_read(Source *source, const char *name, double *nodata, Error *error) {
    *nodata = NAN;
    Path aux = path_with_ending(name, ".aux.xml");
    if (store_exists(aux.text) && !read_aux(source, aux.text, nodata, error))
        return false;
    Path prj;
    if (!store_find_sibling(name, ".prj", &prj))
        return true;
    return read_prj(source, prj.text, error);
}

// GDAL is given it as a file in memory, as it would take a byte-order mark for a first number of 0.
bool world_file_parse(const char *text, Affine *to_map, Error *error) {
    gdal_start();
    text += text_byte_order_mark(text);
    char name[48];
    snprintf(name, sizeof name, "/vsimem/%p.wld", (void *)to_map);
    VSIFCloseL(VSIFileFromMemBuffer(name, (GByte *)text, strlen(text), FALSE));
    double terms[6];
    bool is_read = GDALLoadWorldFile(name, terms);
    VSIUnlink(name);
    gdal_forget();
    if (!is_read)
        return fail(error, "is not a world file, which holds six numbers, one to a line");
    *to_map = gdal_from_geotransform(terms);
    if (!isnormal(affine_determinant(to_map)) || !isfinite(to_map->origin.x + to_map->origin.y))
        return fail(error, "gives its pixels no size or no place");
    return true;
}
