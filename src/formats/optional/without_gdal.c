// What a build with no GDAL says. No CRS that it meets has a WKT.
#include "formats/archive.h"
#include "formats/crs.h"
#include "formats/formats.h"
#include "formats/geotiff.h"
#include "formats/outlines.h"
#include "formats/store.h"
#include "formats/world_file.h"

#define MISSING "this build has no GDAL; install libgdal-dev and libisal-dev, and rebuild"

const char *const UNKNOWN_FORMAT_ADVICE = "for TIFF and elevation formats, " MISSING;

bool elevation_matches(const char *path) {
    (void)path;
    return false;
}

bool elevation_open(Source *source, const char *path, const SourceOptions *options, Error *error) {
    (void)source, (void)path, (void)options;
    return fail(error, MISSING);
}

// To pass over a .prj would be to take its feet or degrees for metres.
bool companions_read(Source *source, const char *name, double *nodata, Error *error) {
    (void)source;
    *nodata = NAN;
    Path aux = path_with_ending(name, ".aux.xml");
    if (store_find_sibling(name, ".prj", NULL) || store_exists(aux.text))
        return fail(error, "to read the .prj or .aux.xml beside it, " MISSING);
    return true;
}

bool world_file_parse(const char *text, Affine *to_map, Error *error) {
    (void)text, (void)to_map;
    return fail(error, "is a world file, and " MISSING ", or remove it");
}

EntryKind archive_entry_kind(const char *path) {
    (void)path;
    return ENTRY_NONE;
}

bool archive_open(File *file, const char *path, Error *error) {
    (void)file, (void)path;
    return fail(error, "is an archive, and " MISSING ", or unpack it");
}

bool archive_list(const char *folder, Paths *entries, Error *error) {
    (void)folder, (void)entries;
    return fail(error, MISSING);
}

bool geotiff_write(Outputs *outputs, const char *path, const Samples *samples, const Georef *georef,
                   Error *error) {
    (void)outputs, (void)samples, (void)georef;
    return fail(error, "%s: " MISSING, path);
}

TiffWriter *tiff_writer_open(Outputs *outputs, const char *path, const Picture *shape,
                             const Georef *georef, Error *error) {
    (void)outputs, (void)shape, (void)georef;
    error_set(error, ERROR_FAILED, "%s: " MISSING, path);
    return NULL;
}

bool tiff_writer_add(TiffWriter *writer, const void *samples, int rows, Error *error) {
    (void)writer, (void)samples, (void)rows;
    return fail(error, MISSING);
}

void tiff_writer_close(TiffWriter *writer) {
    (void)writer;
}

bool outlines_read(Outlines *outlines, const char *path, const OutlineOptions *options,
                   Notices *notices, Error *error) {
    (void)options, (void)notices;
    *outlines = (Outlines){0};
    return fail(error, "%s: " MISSING, path);
}

void crs_unproject(const Crs *crs, Xy *points, int count) {
    (void)crs;
    for (int i = 0; i < count; i++)
        points[i] = (Xy){NAN, NAN};
}

DatumShift crs_datum_shift(const Crs *from, const Crs *to, Xy lonlat) {
    (void)from, (void)to, (void)lonlat;
    return SHIFT_UNKNOWN;
}

char *crs_geojson_name(const Crs *crs) {
    return text_copy(crs->wkt);
}

bool crs_agree(const Crs *a, const Crs *b) {
    return !a->wkt || !b->wkt;
}

Reprojection *reprojection_create(const Georef *from, const Georef *to, Error *error) {
    (void)from, (void)to;
    error_set(error, ERROR_FAILED, MISSING);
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
