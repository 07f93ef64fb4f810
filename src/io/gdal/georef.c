// What a dataset says of its place and its units.
#include <cpl_conv.h>
#include <ogr_srs_api.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "io/gdal/setup.h"

enum { BT_VERTICAL_SCALE_AT = 62 };

// Spellings differ in case, spaces, underscores and a plural s.
static double unit_from_name(const char *name) {
    static const struct {
        const char *name;
        double metres;
    } units[] = {
        {"m", 1},
        {"metre", 1},
        {"meter", 1},
        {"ft", FOOT_M},
        {"foot", FOOT_M},
        {"feet", FOOT_M},
        {"internationalfoot", FOOT_M},
        {"internationalfeet", FOOT_M},
        {"ussurveyfoot", US_FOOT_M},
        {"ussurveyfeet", US_FOOT_M},
        {"usft", US_FOOT_M},
        {"sft", US_FOOT_M},
        {"ftu", US_FOOT_M},
        {"footu", US_FOOT_M},
        {"dm", 0.1},
        {"decimetre", 0.1},
        {"decimeter", 0.1},
        {"cm", 0.01},
        {"centimetre", 0.01},
        {"centimeter", 0.01},
        {"mm", 0.001},
        {"millimetre", 0.001},
        {"millimeter", 0.001},
        {"km", 1000},
        {"kilometre", 1000},
        {"kilometer", 1000},
        {"", 0},
        {"unknown", 0},
        {"unspecified", 0},
        {"none", 0},
    };
    char plain[32] = "";
    size_t length = 0;
    for (; *name && length < sizeof plain - 1; name++)
        if (!strchr(" _-", *name))
            plain[length++] = *name;
    if (length > 1 && (plain[length - 1] == 's' || plain[length - 1] == 'S'))
        plain[length - 1] = '\0';
    for (int i = 0; i < COUNT_OF(units); i++)
        if (text_same(plain, units[i].name))
            return units[i].metres;
    return NAN;
}

static bool is_driver(GDALDatasetH dataset, const char *name) {
    return strcmp(GDALGetDriverShortName(GDALGetDatasetDriver(dataset)), name) == 0;
}

static bool read_vertical_unit(GDALDatasetH dataset, Source *source, Error *error) {
    const char *name = GDALGetRasterUnitType(GDALGetRasterBand(dataset, 1));
    OGRSpatialReferenceH crs = GDALGetSpatialRef(dataset);
    source->unit_m = unit_from_name(name);
    if (source->unit_m == 0 && crs && OSRIsVertical(crs))
        source->unit_m = OSRGetTargetLinearUnits(crs, "VERT_CS", (char **)&name);
    snprintf(source->unit_name, sizeof source->unit_name, "%s", name);

    // GDAL passes on a .bt file's vertical scale only if it is a metre or a foot.
    float scale = 0;
    if (source->unit_m == 0 && is_driver(dataset, "BT") &&
        !file_read(&source->file, BT_VERTICAL_SCALE_AT, &scale, sizeof scale, error))
        return false;
    source->scale *= scale > 0 ? scale : 1;
    return true;
}

static bool is_web_mercator(OGRSpatialReferenceH crs) {
    char *text = NULL;
    bool is = OSRExportToProj4(crs, &text) == OGRERR_NONE && strstr(text, "+proj=merc ") &&
              strstr(text, "=6378137 ") && strstr(text, "+lat_ts=0 ");
    CPLFree(text);
    return is;
}

static void name_crs(OGRSpatialReferenceH given, Crs *crs) {
    const char *name = OSRGetName(given), *datum = OSRGetAttrValue(given, "GEOGCS", 0);
    int is_north, zone = OSRGetUTMZone(given, &is_north);
    if (zone && datum && (!name || text_same(name, "unnamed")))
        text_append(crs->name, sizeof crs->name, "%s / UTM zone %d%c", datum, zone,
                    is_north ? 'N' : 'S');
    else
        text_append(crs->name, sizeof crs->name, "%s",
                    OSRGetName(given) ? OSRGetName(given) : "unnamed");
    const char *authority = OSRGetAuthorityName(given, NULL);
    if (authority)
        text_append(crs->name, sizeof crs->name, " (%s:%s)", authority,
                    OSRGetAuthorityCode(given, NULL));
}

static bool read_crs(OGRSpatialReferenceH given, Crs *crs, Error *error) {
    OGRSpatialReferenceH flat = OSRClone(given);
    OSRDemoteTo2D(flat, NULL);
    if (OSRIsGeographic(flat))
        *crs = (Crs){.kind = CRS_GEOGRAPHIC, .unit = OSRGetAngularUnits(flat, NULL)};
    else
        *crs = (Crs){.kind = is_web_mercator(flat) ? CRS_WEB_MERCATOR : CRS_PROJECTED,
                     .unit = OSRGetLinearUnits(flat, NULL)};
    name_crs(flat, crs);
    // A local system gives a unit, but nothing can be reprojected to it or from it.
    char *wkt = NULL;
    bool is_on_earth =
        !OSRIsLocal(flat) &&
        OSRExportToWktEx(flat, &wkt, (const char *const[]){"FORMAT=WKT2", NULL}) == OGRERR_NONE;
    crs->wkt = is_on_earth ? text_copy(wkt) : NULL;
    CPLFree(wkt);
    OSRDestroySpatialReference(flat);
    if (!(crs->unit > 0 && crs->unit < 1e6))
        return fail(error, "its coordinate system has no usable unit");
    return !is_on_earth || crs->wkt || fail_memory(error);
}

bool gdal_read_georef(GDALDatasetH dataset, Source *source, Error *error) {
    if (!read_vertical_unit(dataset, source, error))
        return false;
    double t[6];
    if (GDALGetGeoTransform(dataset, t) != CE_None ||
        (t[0] == 0 && t[1] == 1 && t[3] == 0 && t[5] == 1 && !is_driver(dataset, "Terragen")))
        return true;
    Georef *georef = &source->georef;
    Affine corners = {{t[0], t[3]}, {t[1], t[4]}, {t[2], t[5]}};
    georef->to_map = corners;
    georef->to_map.origin = affine_apply(&corners, (Xy){0.5, 0.5});
    if (!isnormal(affine_determinant(&corners)) ||
        !isfinite(georef->to_map.origin.x + georef->to_map.origin.y))
        return fail(error, "its cell size or position is zero or not a number");
    georef->has_cell = true;
    // Terragen has a cell size but no place. GDAL gives its north row first, yet calls it south-up.
    georef->is_placed = !is_driver(dataset, "Terragen");
    OGRSpatialReferenceH crs = GDALGetSpatialRef(dataset);
    return !georef->is_placed || !crs || read_crs(crs, &georef->crs, error);
}
