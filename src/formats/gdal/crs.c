#include "formats/crs.h"

#include <gdal_alg.h>
#include <ogr_srs_api.h>

#include "base/memory.h"
#include "formats/gdal/setup.h"

enum { BATCH = 1024 };

static const double TOLERANCE_SAMPLES = 1e-3;

// The approximate transformer converts a row's ends and middle exactly, and halves it until a
// straight line between them is within the tolerance.
struct Reprojection {
    void *transformer;
};

static bool is_projection(const Crs *crs) {
    return crs->kind == CRS_PROJECTED && crs->wkt;
}

// With x first, as a raster has it.
static OGRSpatialReferenceH reference_of(const Crs *crs) {
    OGRSpatialReferenceH reference = OSRNewSpatialReference(gdal_wkt_of(crs));
    if (reference)
        OSRSetAxisMappingStrategy(reference, OAMS_TRADITIONAL_GIS_ORDER);
    return reference;
}

char *crs_geojson_name(const Crs *crs) {
    OGRSpatialReferenceH own = reference_of(crs), coded = OSRNewSpatialReference(NULL);
    if (own && !OSRGetAuthorityCode(own, NULL))
        OSRAutoIdentifyEPSG(own); // a .prj has no codes
    const char *authority = own ? OSRGetAuthorityName(own, NULL) : NULL;
    const char *code = own ? OSRGetAuthorityCode(own, NULL) : NULL;
    char urn[128] = "";
    if (authority && code)
        text_append(urn, sizeof urn, "urn:ogc:def:crs:%s::%s", authority, code);
    OSRSetAxisMappingStrategy(coded, OAMS_TRADITIONAL_GIS_ORDER);
    bool is_coded = *urn && OSRSetFromUserInput(coded, urn) == OGRERR_NONE && OSRIsSame(own, coded);
    OSRRelease(own);
    OSRRelease(coded);
    gdal_forget();
    return text_copy(is_coded ? urn : crs->wkt);
}

bool crs_agree(const Crs *a, const Crs *b) {
    if ((a->kind == CRS_GEOGRAPHIC && is_projection(b)) ||
        (b->kind == CRS_GEOGRAPHIC && is_projection(a)))
        return false;
    if (!a->wkt || !b->wkt || strcmp(a->wkt, b->wkt) == 0)
        return true;
    static const char *const loosely[] = {"IGNORE_DATA_AXIS_TO_SRS_AXIS_MAPPING=YES",
                                          "CRITERION=EQUIVALENT_EXCEPT_AXIS_ORDER_GEOGCRS", NULL};
    OGRSpatialReferenceH first = reference_of(a), second = reference_of(b);
    bool same = first && second && OSRIsSameEx(first, second, loosely);
    OSRRelease(first);
    OSRRelease(second);
    return same;
}

// To a bare ellipsoid, so that no datum shift comes into it, and the latitude is geodetic even
// where a planet's own is not.
static OGRCoordinateTransformationH create_unprojection(const Crs *crs) {
    char definition[128];
    snprintf(definition, sizeof definition, "+proj=longlat +a=%.17g +b=%.17g", crs->radius_m,
             crs->radius_m * (1 - crs->flattening));
    OGRSpatialReferenceH from = reference_of(crs);
    OGRSpatialReferenceH to = OSRNewSpatialReference(NULL);
    OSRSetAxisMappingStrategy(to, OAMS_TRADITIONAL_GIS_ORDER);
    OGRCoordinateTransformationH transformation = NULL;
    if (from && OSRImportFromProj4(to, definition) == OGRERR_NONE)
        transformation = OCTNewCoordinateTransformation(from, to);
    OSRRelease(from);
    OSRRelease(to);
    return transformation;
}

void crs_unproject(const Crs *crs, Xy *points, int count) {
    gdal_start();
    OGRCoordinateTransformationH transformation = create_unprojection(crs);
    for (Xy *point = points; point < points + count; point++) {
        int succeeded = 0;
        if (transformation)
            OCTTransformEx(transformation, 1, &point->x, &point->y, NULL, &succeeded);
        bool has_place = succeeded && isfinite(point->x + point->y);
        *point = has_place ? (Xy){radians(point->x), radians(point->y)} : (Xy){NAN, NAN};
    }
    if (transformation)
        OCTDestroyCoordinateTransformation(transformation);
    gdal_forget();
}

// Whether PROJ has a true datum shift for a place. An accuracy below 0 asks for none.
static bool has_shift(const Crs *from, const Crs *to, Xy lonlat, double accuracy_m) {
    double lon = clamp(remainder(degrees(lonlat.x), 360), -179.99, 179.99);
    double lat = clamp(degrees(lonlat.y), -89.99, 89.99);
    OGRCoordinateTransformationOptionsH options = OCTNewCoordinateTransformationOptions();
    OCTCoordinateTransformationOptionsSetAreaOfInterest(options, lon - 0.005, lat - 0.005,
                                                        lon + 0.005, lat + 0.005);
    OCTCoordinateTransformationOptionsSetBallparkAllowed(options, FALSE);
    OCTCoordinateTransformationOptionsSetDesiredAccuracy(options, accuracy_m);
    OGRSpatialReferenceH first = reference_of(from), second = reference_of(to);
    OGRCoordinateTransformationH transformation = NULL;
    if (first && second)
        transformation = OCTNewCoordinateTransformationEx(first, second, options);
    bool exists = transformation != NULL;
    if (exists)
        OCTDestroyCoordinateTransformation(transformation);
    OCTDestroyCoordinateTransformationOptions(options);
    OSRRelease(first);
    OSRRelease(second);
    gdal_forget();
    return exists;
}

DatumShift crs_datum_shift(const Crs *from, const Crs *to, Xy lonlat) {
    gdal_start();
    if (has_shift(from, to, lonlat, GOOD_SHIFT_M))
        return SHIFT_GOOD;
    return has_shift(from, to, lonlat, -1) ? SHIFT_ROUGH : SHIFT_UNKNOWN;
}

Reprojection *reprojection_create(const Georef *from, const Georef *to, Error *error) {
    gdal_start();
    Reprojection *reprojection = allocate(1, sizeof *reprojection, error);
    if (!reprojection)
        return NULL;
    double from_terms[6], to_terms[6];
    gdal_to_geotransform(&from->to_map, from_terms);
    gdal_to_geotransform(&to->to_map, to_terms);
    void *exact = GDALCreateGenImgProjTransformer3(gdal_wkt_of(&from->crs), from_terms,
                                                   gdal_wkt_of(&to->crs), to_terms);
    if (!exact) {
        gdal_fail("cannot be brought into the first map's coordinate system", error);
        free(reprojection);
        return NULL;
    }
    reprojection->transformer =
        GDALCreateApproxTransformer(GDALGenImgProjTransform, exact, TOLERANCE_SAMPLES);
    GDALApproxTransformerOwnsSubtransformer(reprojection->transformer, TRUE);
    return reprojection;
}

void reprojection_free(Reprojection *reprojection) {
    if (reprojection)
        GDALDestroyApproxTransformer(reprojection->transformer);
    free(reprojection);
}

// Up to BATCH points. GDAL counts from the corner of the first cell, and we from its centre.
static void apply_to_batch(Reprojection *reprojection, double *cols, double *rows, int count) {
    for (int i = 0; i < count; i++) {
        cols[i] += 0.5;
        rows[i] += 0.5;
    }
    int succeeded[BATCH] = {0};
    double heights[BATCH] = {0};
    GDALApproxTransform(reprojection->transformer, FALSE, count, cols, rows, heights, succeeded);
    for (int i = 0; i < count; i++) {
        bool has_place = succeeded[i] && isfinite(cols[i] + rows[i]);
        cols[i] = has_place ? cols[i] - 0.5 : NAN;
        rows[i] = has_place ? rows[i] - 0.5 : NAN;
    }
}

void reprojection_apply(Reprojection *reprojection, double *cols, double *rows, int count) {
    for (int first = 0; first < count; first += BATCH)
        apply_to_batch(reprojection, cols + first, rows + first, min_int(BATCH, count - first));
    gdal_forget();
}
