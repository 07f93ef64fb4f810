// Reads outlines with OGR. As in a GIS, a reprojection moves their points, and the edges between
// those stay straight.
#include "formats/outlines.h"

#include <cpl_string.h>
#include <ogr_api.h>
#include <ogr_srs_api.h>

#include "base/memory.h"
#include "formats/archive.h"
#include "formats/gdal/setup.h"
#include "formats/store.h"

static const char *const kind_names[] = {"polygons", "lines", "lines or polygons"};

typedef struct {
    const char *path;
    const OutlineOptions *options;
    Outlines *outlines;
    Notices *notices;
    OGRCoordinateTransformationH transformation; // of the layer being read; NULL if it needs none
    int features;                                // so far, of any kind
    int layers_used;
    int unplaced; // outlines with a point that the wanted CRS has no place for
} Reading;

// Coordinate systems

// GeoJSON that names no CRS counts as degrees, whatever its numbers are.
static bool fits_its_crs(OGRLayerH layer, OGRSpatialReferenceH crs) {
    OGREnvelope box;
    if (!OSRIsGeographic(crs) || OGR_L_GetExtent(layer, &box, TRUE) != OGRERR_NONE)
        return true;
    return fmax(-box.MinX, box.MaxX) <= 540 && fmax(-box.MinY, box.MaxY) <= 100;
}

static bool has_crs(OGRLayerH layer) {
    OGRSpatialReferenceH crs = OGR_L_GetSpatialRef(layer);
    if (!crs || OSRIsLocal(crs))
        return false;
    const char *name = OSRGetName(crs);
    if (name && text_starts_with(name, "Undefined")) // a GeoPackage's way to have none
        return false;
    return fits_its_crs(layer, crs);
}

static bool knows_datum_shift(OGRSpatialReferenceH from, OGRSpatialReferenceH to) {
    OGRCoordinateTransformationOptionsH options = OCTNewCoordinateTransformationOptions();
    OCTCoordinateTransformationOptionsSetBallparkAllowed(options, FALSE);
    OGRCoordinateTransformationH exact = OCTNewCoordinateTransformationEx(from, to, options);
    bool exists = exact != NULL;
    if (exists)
        OCTDestroyCoordinateTransformation(exact);
    OCTDestroyCoordinateTransformationOptions(options);
    gdal_forget();
    return exists;
}

static bool choose_transformation(Reading *reading, OGRLayerH layer, Error *error) {
    const char *wkt = gdal_wkt_of(reading->options->crs);
    if (!wkt)
        return true;
    if (!has_crs(layer)) {
        if (OGR_L_GetFeatureCount(layer, TRUE) > 0)
            notices_advise(reading->notices, advice(REMEDY_OUTLINE_CRS),
                           "%s: names no CRS that fits its coordinates, so they are taken to be "
                           "the first map's",
                           reading->path);
        return true;
    }
    OGRSpatialReferenceH from = OSRClone(OGR_L_GetSpatialRef(layer));
    OGRSpatialReferenceH to = OSRNewSpatialReference(wkt);
    OSRDemoteTo2D(from, NULL);
    OSRSetAxisMappingStrategy(to, OAMS_TRADITIONAL_GIS_ORDER);
    reading->transformation = OCTNewCoordinateTransformation(from, to);
    bool ok = reading->transformation != NULL;
    if (!ok)
        gdal_fail("cannot be brought into the first map's coordinate system", error);
    else if (reading->layers_used == 0 && !knows_datum_shift(from, to))
        notices_add(reading->notices,
                    "%s: no shift is known from its datum to the first map's, so they are taken "
                    "as one; check in a figure that it lies where it should",
                    reading->path);
    OSRRelease(from);
    OSRRelease(to);
    return ok;
}

// False if a point has no place.
static bool transform(const Reading *reading, Stroke *stroke) {
    for (Xy *point = stroke->points; point < stroke->points + stroke->count; point++) {
        int succeeded = TRUE;
        if (reading->transformation)
            OCTTransformEx(reading->transformation, 1, &point->x, &point->y, NULL, &succeeded);
        if (!succeeded || !isfinite(point->x + point->y))
            return false;
    }
    return true;
}

// Geometry

// A ring that a file leaves open is closed.
static bool add_stroke(Outline *outline, OGRGeometryH curve, bool is_ring, bool is_hole,
                       Error *error) {
    int count = OGR_G_GetPointCount(curve);
    if (count < 2)
        return true;
    bool is_open = OGR_G_GetX(curve, 0) != OGR_G_GetX(curve, count - 1) ||
                   OGR_G_GetY(curve, 0) != OGR_G_GetY(curve, count - 1);
    Stroke *stroke = outline_add_stroke(outline, count + (is_ring && is_open), error);
    if (!stroke)
        return false;
    stroke->is_hole = is_hole;
    for (int i = 0; i < stroke->count; i++)
        stroke->points[i] = (Xy){OGR_G_GetX(curve, i % count), OGR_G_GetY(curve, i % count)};
    return true;
}

static bool is_collection(OGRGeometryH geometry) {
    return OGR_GT_IsSubClassOf(wkbFlatten(OGR_G_GetGeometryType(geometry)), wkbGeometryCollection);
}

static bool has_kind(OGRGeometryH geometry, OutlineKind kind) {
    if (!geometry || OGR_G_IsEmpty(geometry))
        return false;
    if (kind == OUTLINE_BOTH)
        return has_kind(geometry, OUTLINE_POLYGONS) || has_kind(geometry, OUTLINE_LINES);
    if (!is_collection(geometry))
        return OGR_G_GetDimension(geometry) == (kind == OUTLINE_POLYGONS ? 2 : 1);
    for (int i = 0; i < OGR_G_GetGeometryCount(geometry); i++)
        if (has_kind(OGR_G_GetGeometryRef(geometry, i), kind))
            return true;
    return false;
}

// The geometry has no arcs.
static bool add_geometry(Outline *outline, OGRGeometryH geometry, OutlineKind kind, Error *error) {
    if (!has_kind(geometry, kind))
        return true;
    OGRwkbGeometryType type = wkbFlatten(OGR_G_GetGeometryType(geometry));
    if (type == wkbLineString)
        return add_stroke(outline, geometry, false, false, error);
    bool has_rings = OGR_GT_IsSubClassOf(type, wkbPolygon);
    for (int i = 0; i < OGR_G_GetGeometryCount(geometry); i++) {
        OGRGeometryH part = OGR_G_GetGeometryRef(geometry, i);
        bool ok = has_rings ? add_stroke(outline, part, true, i > 0, error)
                            : add_geometry(outline, part, kind, error);
        if (!ok)
            return false;
    }
    return true;
}

// An outline that is partly on the far side of the globe is left with no strokes.
static void place(Reading *reading, Outline *outline) {
    bool is_placed = true;
    for (int i = 0; i < outline->count; i++)
        if (!transform(reading, &outline->strokes[i]))
            is_placed = false;
    gdal_forget();
    if (!is_placed) {
        reading->unplaced++;
        while (outline->count > 0)
            free(outline->strokes[--outline->count].points);
    }
    outline_settle(outline);
}

// Features

static bool fail_without_field(OGRFeatureH feature, const char *wanted, Error *error) {
    Advice fields = advice(REMEDY_ZONE_FIELD);
    for (int i = 0; i < OGR_F_GetFieldCount(feature); i++)
        text_append(fields.detail, sizeof fields.detail, "%s%s", i > 0 ? ", " : "",
                    OGR_Fld_GetNameRef(OGR_F_GetFieldDefnRef(feature, i)));
    if (!*fields.detail)
        return fail(error, "has no field called '%s', nor any other", wanted);
    return fail_advising(error, fields, "has no field called '%s'", wanted);
}

static Outline *add_named(const Reading *reading, OGRLayerH layer, OGRFeatureH feature,
                          Error *error) {
    const char *wanted = reading->options->name_field;
    int field = OGR_F_GetFieldIndex(feature, wanted ? wanted : "name"); // in any letter case
    long long number = reading->features;
    if (wanted && field < 0) {
        // A GeoPackage keeps one column apart, as its key.
        if (!text_same(wanted, OGR_L_GetFIDColumn(layer))) {
            fail_without_field(feature, wanted, error);
            return NULL;
        }
        number = OGR_F_GetFID(feature);
    }
    char numeral[24];
    snprintf(numeral, sizeof numeral, "%lld", number);
    const char *name = field >= 0 ? OGR_F_GetFieldAsString(feature, field) : "";
    return outlines_add(reading->outlines, *name ? name : numeral, error);
}

static bool add_feature(Reading *reading, OGRLayerH layer, OGRFeatureH feature, Error *error) {
    OGRGeometryH given = OGR_F_GetGeometryRef(feature);
    reading->features++;
    if (!has_kind(given, reading->options->kind))
        return true;
    Outline *outline = add_named(reading, layer, feature, error);
    if (!outline)
        return false;
    outline->is_line =
        reading->options->kind == OUTLINE_LINES || !has_kind(given, OUTLINE_POLYGONS);
    OGRGeometryH straight = OGR_G_GetLinearGeometry(given, 0, NULL);
    bool ok = add_geometry(outline, straight, reading->options->kind, error);
    OGR_G_DestroyGeometry(straight);
    place(reading, outline);
    return ok;
}

static bool read_features(Reading *reading, OGRLayerH layer, Error *error) {
    OGR_L_ResetReading(layer);
    for (;;) {
        OGRFeatureH feature = OGR_L_GetNextFeature(layer);
        bool ok = gdal_check(true, "is cut off or damaged", error);
        if (!feature)
            return ok;
        if (ok)
            ok = add_feature(reading, layer, feature, error);
        OGR_F_Destroy(feature);
        if (!ok)
            return false;
    }
}

static bool read_layer(Reading *reading, OGRLayerH layer, Error *error) {
    if (OGR_L_GetGeomType(layer) == wkbNone) // a table, such as a GIS keeps its styles in
        return true;
    int before = reading->outlines->count;
    if (!choose_transformation(reading, layer, error))
        return false;
    bool ok = read_features(reading, layer, error);
    if (reading->transformation)
        OCTDestroyCoordinateTransformation(reading->transformation);
    reading->transformation = NULL;
    reading->layers_used += reading->outlines->count > before;
    return ok;
}

// The file

static bool list_files(GDALDatasetH dataset, const char *path, Paths *files, Error *error) {
    char **names = GDALGetFileList(dataset);
    bool ok = paths_add(files, store_outermost(store_resolve(path).text).text, error);
    for (int i = 0; ok && i < CSLCount(names); i++)
        ok = paths_add(files, names[i], error);
    CSLDestroy(names);
    return ok;
}

static void notice_doubts(const Reading *reading) {
    const char *kind = kind_names[reading->options->kind];
    int passed_over = reading->features - reading->outlines->count;
    if (passed_over > 0)
        notices_add(reading->notices,
                    "%s: only its %s are used, which leaves out %d of %d features", reading->path,
                    kind, passed_over, reading->features);
    if (reading->layers_used > 1)
        notices_add(reading->notices, "%s: has %s in %d layers, and all are used", reading->path,
                    kind, reading->layers_used);
    if (reading->unplaced > 0)
        notices_add(reading->notices,
                    "%s: the first map's CRS has no place for %d of its %s, so they count as off "
                    "the map",
                    reading->path, reading->unplaced, kind);
}

static bool read_dataset(Reading *reading, GDALDatasetH dataset, Error *error) {
    for (int i = 0; i < GDALDatasetGetLayerCount(dataset); i++)
        if (!read_layer(reading, GDALDatasetGetLayer(dataset, i), error))
            return false;
    const char *kind = kind_names[reading->options->kind];
    if (reading->features == 0)
        return fail(error, "has no %s, nor any other feature", kind);
    if (reading->outlines->count == 0)
        return fail(error, "has no %s: its features are of other kinds, or empty", kind);
    notice_doubts(reading);
    return list_files(dataset, reading->path, &reading->outlines->files, error);
}

// GDAL would take a name that is no file's for an address, or for GeoJSON itself.
static bool check_file(const char *name, Error *error) {
    if (store_is_folder(name))
        return true;
    File file = {0};
    bool ok = store_open(&file, name, error);
    if (ok && file.size == 0)
        ok = fail(error, "is empty");
    file_close(&file);
    return ok;
}

static GDALDatasetH open_dataset(const char *path, Error *error) {
    gdal_start();
    Path name = store_resolve(path_anchored(path).text);
    if (!gdal_check_data(error) || !check_file(name.text, error))
        return NULL;
    if (path_has_extension(path, ".zip"))
        name = path_with_ending(ZIP_PREFIX, name.text);
    if (path_has_extension(path, ".shp") && !store_find_sibling(name.text, ".shx", NULL)) {
        error_set(error, ERROR_FAILED, "has no .shx beside it; a Shapefile needs all of its files");
        return NULL;
    }
    gdal_forget();
    GDALDatasetH dataset = gdal_open_outlines(name.text);
    if (!dataset && gdal_has_driver_for(path, error))
        gdal_fail("cannot be read as GeoJSON, a Shapefile, a GeoPackage or KML", error);
    return dataset;
}

bool outlines_read(Outlines *outlines, const char *path, const OutlineOptions *options,
                   Notices *notices, Error *error) {
    *outlines = (Outlines){0};
    GDALDatasetH dataset = open_dataset(path, error);
    if (!dataset)
        return fail_in(error, path);
    Reading reading = {.path = path, .options = options, .outlines = outlines, .notices = notices};
    bool ok = gdal_check(true, "is cut off or damaged", error);
    if (ok)
        ok = read_dataset(&reading, dataset, error);
    GDALClose(dataset);
    if (!ok)
        return fail_in(error, path);
    return true;
}
