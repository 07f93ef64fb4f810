// Opens TIFF and the elevation formats.
#include <cpl_conv.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "formats/archive.h"
#include "formats/formats.h"
#include "formats/gdal/dataset.h"
#include "formats/gdal/unzipped.h"
#include "formats/netcdf_length.h"
#include "formats/store.h"

const char *const UNKNOWN_FORMAT_ADVICE =
    "if GDAL knows the format, convert it with gdal_translate FILE map.tif";

// With "./" before it, a relative name cannot be taken for one of GDAL's "DRIVER:..." commands.
static Path gdal_name(const char *path) {
    if (!text_starts_with(path, GZIP_PREFIX) || strcmp(path_extension(path), ".gz") != 0)
        return path_anchored(path);
    return path_with_ending(UNZIPPED_PREFIX, store_plain_name(path).text);
}

bool elevation_matches(const char *path) {
    return gdal_identify(gdal_name(path).text) != NULL;
}

static void close_dataset(void *state) {
    Dataset *dataset = state;
    gdal_enter(dataset->driver);
    if (dataset->dataset)
        GDALClose(dataset->dataset);
    gdal_leave(dataset->driver);
    if (*dataset->copy_name)
        VSIUnlink(dataset->copy_name);
    free(dataset);
}

// NetCDF's library reads from the disk or from memory, but not from an archive.
static bool copy_to_memory(const Source *source, Dataset *dataset, Path *name, Error *error) {
    uint8_t *data = file_read_all(&source->file, error);
    if (!data)
        return false;
    snprintf(dataset->copy_name, sizeof dataset->copy_name, "/vsimem/%p.nc", (void *)dataset);
    VSIFCloseL(VSIFileFromMemBuffer(dataset->copy_name, data, source->file.size, TRUE));
    *name = path_of(dataset->copy_name);
    return true;
}

// Even to read, SQLite leaves two files beside a database that keeps a log, unless it is told that
// nothing will write. If the log is there already, it holds part of the data.
static const char *const *open_options(const Dataset *dataset, const char *path) {
    static const char *const immutable[] = {"IMMUTABLE=YES", NULL};
    Path log = path_with_ending(path, "-wal");
    return strcmp(dataset->driver->name, "GPKG") == 0 && !store_exists(log.text) ? immutable : NULL;
}

// GDAL fills the missing end of an ENVI file with zeros.
static bool check_envi_length(Source *source, const Dataset *dataset, Error *error) {
    const char *header = GDALGetMetadataItem(dataset->dataset, "header_offset", "ENVI");
    double bytes = (double)area_of(source->cols, source->rows) *
                   GDALGetRasterCount(dataset->dataset) *
                   GDALGetDataTypeSizeBytes(GDALGetRasterDataType(dataset->bands[0]));
    bytes += header ? strtod(header, NULL) : 0;
    if ((double)source->file.size > bytes)
        notices_add(&source->notices,
                    "is longer than its .hdr file says; check that the two belong together");
    return (double)source->file.size >= bytes ||
           fail(error, "is cut off: it has %zu bytes of %.0f", source->file.size, bytes);
}

// GDAL takes any file for an ESRI binary grid if there is a .hdr of the same name beside it.
static bool check_esri_name(const char *path, Error *error) {
    static const char *const extensions[] = {".bil", ".bip", ".bsq", ".flt", ".dem",
                                             ".raw", ".bin", "",     NULL};
    if (path_has_any_extension(path, extensions))
        return true;
    return fail(error, "not a format that is read; convert it with gdal_translate, or name it .bil "
                       "if the .hdr beside it describes it");
}

static void notice_mosaic_gaps(Source *source, const Dataset *dataset) {
    int coverage =
        GDALGetDataCoverageStatus(dataset->bands[0], 0, 0, source->cols, source->rows, 0, NULL);
    if (!dataset->uses_mask && !dataset->alpha && (coverage & GDAL_DATA_COVERAGE_STATUS_EMPTY))
        notices_advise(&source->notices, advice(REMEDY_GAPS_READ_AS_ZERO),
                       "the mosaic has gaps and no nodata value, so they read as 0");
}

// What the drivers themselves let pass.
static bool check_dataset(Source *source, const Dataset *dataset, const char *path, Error *error) {
    if (gdal_is_driver(dataset->dataset, "VRT"))
        notice_mosaic_gaps(source, dataset);
    if (gdal_is_driver(dataset->dataset, "EHdr"))
        return check_esri_name(store_plain_name(path).text, error);
    if (gdal_is_driver(dataset->dataset, "ENVI"))
        return check_envi_length(source, dataset, error);
    return true;
}

static bool open_dataset(Source *source, Dataset *dataset, const char *path,
                         const SourceOptions *options, Error *error) {
    Path name = gdal_name(path);
    bool is_netcdf = strcmp(dataset->driver->name, "netCDF") == 0;
    if (is_netcdf && !netcdf_check_length(&source->file, error))
        return false;
    if (is_netcdf && store_is_packed(path) && !copy_to_memory(source, dataset, &name, error))
        return false;
    const char *const *settings = open_options(dataset, path);
    dataset->dataset = gdal_open(name.text, dataset->driver, settings);
    if (!dataset->dataset || gdal_saw_short_read())
        return gdal_check(false, "is damaged or cut off, or needs converting with gdal_translate",
                          error);
    Band band = options->band;
    if (!variable_choose(source, dataset, &band, settings, error))
        return false;
    source->cols = GDALGetRasterXSize(dataset->dataset);
    source->rows = GDALGetRasterYSize(dataset->dataset);
    source->reads_in_parts = true;
    if (!bands_attach(source, &band, options->is_web_tile, error))
        return false;
    if (is_netcdf && !netcdf_place(source, dataset, name.text, error))
        return false;
    return gdal_add_files(source, dataset->dataset, error) &&
           check_dataset(source, dataset, path, error);
}

bool elevation_open(Source *source, const char *path, const SourceOptions *options, Error *error) {
    const Driver *driver = gdal_identify(gdal_name(path).text);
    if (!driver)
        return fail(error, "the file changed while it was being read");
    Dataset *dataset = allocate(1, sizeof *dataset, error);
    if (!dataset)
        return false;
    dataset->driver = driver;
    source->state = dataset;
    source->close = close_dataset;
    source->format = GDALGetDriverLongName(GDALGetDriverByName(driver->name));
    gdal_enter(driver);
    bool ok = open_dataset(source, dataset, path, options, error);
    gdal_leave(driver);
    return ok;
}
