// What a dataset says of its place and its units.
#include <cpl_conv.h>
#include <ogr_srs_api.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "formats/formats.h"
#include "formats/gdal/dataset.h"

enum { BT_VERTICAL_SCALE_AT = 62 };

void gdal_read_unit(const char *name, Source *source) {
    source->unit_m = unit_from_name(name);
    if (unit_points_down(name))
        source->axis = AXIS_DOWN;
    snprintf(source->unit_name, sizeof source->unit_name, "%s", name);
}

// GDAL passes on a .bt file's vertical scale only if it is a metre or a foot.
static bool read_bt_scale(Source *source, Error *error) {
    if (source->unit_m != 0)
        return true;
    float scale;
    if (!file_read(&source->file, BT_VERTICAL_SCALE_AT, &scale, sizeof scale, error))
        return false;
    if (scale > 0)
        source->scale *= scale;
    return true;
}

static void read_vertical_crs(OGRSpatialReferenceH crs, Source *source) {
    if (source->unit_m == 0) {
        char *name = NULL;
        source->unit_m = OSRGetTargetLinearUnits(crs, "VERT_CS", &name);
        snprintf(source->unit_name, sizeof source->unit_name, "%s", name ? name : "");
    }
    OGRAxisOrientation orientation = OAO_Other;
    OSRGetAxis(crs, NULL, OSRGetAxesCount(crs) - 1, &orientation);
    if (orientation == OAO_Down)
        source->axis = AXIS_DOWN;
    const char *datum = OSRGetAttrValue(crs, "VERT_DATUM", 0);
    if (datum && !text_same(datum, "unknown"))
        snprintf(source->vertical_datum, sizeof source->vertical_datum, "%s", datum);
}

static const char *item_of(GDALMajorObjectH object, const char *key) {
    const char *value = GDALGetMetadataItem(object, key, NULL);
    return value ? value : "";
}

static bool is_named_depth(GDALRasterBandH band) {
    const char *standard_name = item_of(band, "standard_name");
    return text_starts_with(standard_name, "sea_floor_depth") ||
           text_same(standard_name, "depth") ||
           name_meaning(item_of(band, "NETCDF_VARNAME")).is_depth ||
           name_meaning(GDALGetDescription(band)).is_depth;
}

// By the CF conventions of NetCDF, whose attributes GDAL also copies into other formats.
static void read_cf_axis(GDALRasterBandH band, Source *source) {
    const char *positive = item_of(band, "positive");
    if (*positive)
        source->axis = text_same(positive, "down") ? AXIS_DOWN : AXIS_UP;
    else if (source->axis == AXIS_UP && is_named_depth(band))
        source->axis = AXIS_NAMED_DEPTH;
}

static void name_crs(OGRSpatialReferenceH given, Crs *crs) {
    const char *name = OSRGetName(given);
    text_append(crs->name, sizeof crs->name, "%s", name ? name : "unnamed");
    int is_north;
    int zone = OSRGetUTMZone(given, &is_north);
    const char *datum = OSRGetAttrValue(given, "GEOGCS", 0);
    if (zone && datum && text_same(crs->name, "unnamed"))
        snprintf(crs->name, sizeof crs->name, "%s / UTM zone %d%c", datum, zone,
                 is_north ? 'N' : 'S');
    const char *authority = OSRGetAuthorityName(given, NULL);
    if (authority)
        text_append(crs->name, sizeof crs->name, " (%s:%s)", authority,
                    OSRGetAuthorityCode(given, NULL));
}

static bool read_horizontal_crs(OGRSpatialReferenceH flat, Crs *crs, Error *error) {
    if (OSRIsGeographic(flat)) {
        *crs = (Crs){.kind = CRS_GEOGRAPHIC, .unit = OSRGetAngularUnits(flat, NULL)};
        crs->period = round(2 * PI / crs->unit * 1e3) / 1e3; // a degree is given to 15 digits
    } else {
        *crs = (Crs){.kind = CRS_PROJECTED, .unit = OSRGetLinearUnits(flat, NULL)};
    }
    name_crs(flat, crs);
    if (!(crs->unit > 0 && crs->unit < 1e6))
        return fail(error, "its coordinate system has no usable unit");
    // A local system gives a unit, but nothing can be reprojected to it or from it.
    if (OSRIsLocal(flat))
        return true;
    crs->radius_m = OSRGetSemiMajor(flat, NULL);
    crs->flattening = 1 - OSRGetSemiMinor(flat, NULL) / crs->radius_m;
    char *wkt = NULL;
    if (OSRExportToWktEx(flat, &wkt, (const char *const[]){"FORMAT=WKT2", NULL}) == OGRERR_NONE)
        crs->wkt = text_copy(wkt);
    CPLFree(wkt);
    if (!crs->wkt)
        return fail(error, "its coordinate system cannot be used");
    return true;
}

bool gdal_read_crs(OGRSpatialReferenceH given, Source *source, Error *error) {
    if (OSRIsVertical(given))
        read_vertical_crs(given, source);
    if (!source->georef.is_placed || (OSRIsVertical(given) && !OSRIsCompound(given)))
        return true;
    OGRSpatialReferenceH flat = OSRClone(given);
    OSRDemoteTo2D(flat, NULL);
    bool ok = read_horizontal_crs(flat, &source->georef.crs, error);
    OSRDestroySpatialReference(flat);
    return ok;
}

static bool read_place(GDALDatasetH dataset, Georef *georef, Error *error) {
    // Terragen has a cell size but no place. GDAL gives its north row first, yet calls it south-up.
    bool is_terragen = gdal_is_driver(dataset, "Terragen");
    double terms[6];
    if (GDALGetGeoTransform(dataset, terms) != CE_None)
        return true;
    bool is_default = terms[0] == 0 && terms[1] == 1 && terms[3] == 0 && terms[5] == 1;
    if (is_default && !is_terragen)
        return true;
    georef->to_map = gdal_from_geotransform(terms);
    georef->has_cell = true;
    georef->is_placed = !is_terragen;
    return georef_check(georef, error);
}

bool gdal_read_georef(GDALDatasetH dataset, GDALRasterBandH band, Source *source, Error *error) {
    gdal_read_unit(GDALGetRasterUnitType(band), source);
    if (!read_place(dataset, &source->georef, error))
        return false;
    OGRSpatialReferenceH crs = GDALGetSpatialRef(dataset);
    if (crs && !gdal_read_crs(crs, source, error))
        return false;
    read_cf_axis(band, source);

    // A BAG holds metres, positive up, though its vertical CRS is often named as one of depths.
    if (gdal_is_driver(dataset, "BAG")) {
        source->axis = AXIS_UP;
        source_set_unit(source, 1);
    }
    if (gdal_is_driver(dataset, "BT"))
        return read_bt_scale(source, error);
    return true;
}
