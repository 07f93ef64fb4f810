// What a build with no GDAL says. No file that it reads has a CRS.
#include "io/crs.h"
#include "io/formats.h"
#include "io/geotiff.h"

#define MISSING "this build has no GDAL; install libgdal-dev and rebuild"

const char *const UNKNOWN_FORMAT_ADVICE = "for TIFF and elevation formats, " MISSING;

bool elevation_matches(const char *path, Bytes start) {
    (void)path, (void)start;
    return false;
}

bool elevation_open(Source *source, const char *path, Bytes start, Error *error) {
    (void)source, (void)path, (void)start;
    return fail(error, MISSING);
}

bool geotiff_write(Outputs *outputs, const char *path, const RowSource *rows, const Georef *georef,
                   Error *error) {
    (void)outputs, (void)rows, (void)georef;
    return fail(error, "%s: " MISSING, path);
}

bool crs_agree(const Crs *a, const Crs *b) {
    return !a->wkt || !b->wkt;
}

Reprojection *reprojection_create(const Georef *from, const Georef *to, Error *error) {
    (void)from, (void)to;
    error_set(error, false, MISSING);
    return NULL;
}

void reprojection_free(Reprojection *reprojection) {
    (void)reprojection;
}

void reprojection_apply(Reprojection *reprojection, double *cols, double *rows, int count) {
    (void)reprojection;
    for (int i = 0; i < count; i++)
        cols[i] = rows[i] = NAN;
}
