// Opens TIFF and the elevation formats. A new one that GDAL knows needs only a line in setup.c.
#include <cpl_vsi.h>

#include "base/memory.h"
#include "base/text.h"
#include "formats/archive.h"
#include "formats/formats.h"
#include "formats/gdal/dataset.h"
#include "formats/gdal/unzipped.h"
#include "formats/netcdf_length.h"
#include "formats/store.h"
#include "formats/tiff_tags.h"

const char *const UNKNOWN_FORMAT_ADVICE =
    "if GDAL knows the format, convert it with gdal_translate FILE map.tif";

// With "./" before it, a relative name cannot be taken for one of GDAL's "DRIVER:..." commands.
static Path gdal_name(const char *path) {
    if (!text_starts_with(path, GZIP_PREFIX) || strcmp(path_extension(path), ".gz") != 0)
        return path_anchored(path);
    return path_with_ending(UNZIPPED_PREFIX, store_plain_name(path).text);
}

bool elevation_matches(const char *path) {
    Error error; // which elevation_open gives in its turn
    Path name = gdal_name(path);
    return gdal_identify(name.text) != NULL || !gdal_has_driver_for(name.text, &error);
}

static void close_dataset(void *state) {
    Dataset *dataset = state;
    handles_close(&dataset->handles);
    if (dataset->palette)
        GDALDestroyColorTable(dataset->palette);
    if (*dataset->copy_name)
        VSIUnlink(dataset->copy_name);
    free(dataset);
}

// NetCDF's library reads from the disk or from memory, but not from an archive.
static bool copy_to_memory(const File *file, Dataset *dataset, Error *error) {
    uint8_t *data = file_read_all(file, error);
    if (!data)
        return false;
    snprintf(dataset->copy_name, sizeof dataset->copy_name, "/vsimem/%p.nc", (void *)dataset);
    VSIFCloseL(VSIFileFromMemBuffer(dataset->copy_name, data, file->size, TRUE));
    dataset->handles.name = path_of(dataset->copy_name);
    return true;
}

// Even to read, SQLite leaves two files beside a database that keeps a log, unless it is told that
// nothing will write. If the log is there already, it holds part of the data.
static const char *const *geopackage_options(const char *path) {
    static const char *const immutable[] = {"IMMUTABLE=YES", NULL};
    return store_exists(path_with_ending(path, "-wal").text) ? NULL : immutable;
}

// What some drivers need before they open a file.
static bool prepare(Source *source, const char *path, Error *error) {
    Dataset *dataset = source->state;
    const char *driver = dataset->handles.driver->name;
    if (strcmp(driver, "GPKG") == 0)
        dataset->handles.options = geopackage_options(path);
    if (strcmp(driver, "GTiff") == 0)
        return tiff_check_length(&source->file, error);
    if (strcmp(driver, "netCDF") != 0)
        return true;
    if (!netcdf_check_length(&source->file, error))
        return false;
    if (store_is_packed(path))
        return copy_to_memory(&source->file, dataset, error);
    return true;
}

// GDAL fills the missing end of an ENVI file with zeros.
static bool check_envi_length(Source *source, Error *error) {
    const Dataset *dataset = source->state;
    GDALDatasetH header = dataset_header(dataset);
    int sample_size = GDALGetDataTypeSizeBytes(GDALGetRasterDataType(dataset_first_band(dataset)));
    double bytes =
        (double)area_of(source->cols, source->rows) * GDALGetRasterCount(header) * sample_size;
    const char *offset = GDALGetMetadataItem(header, "header_offset", "ENVI");
    if (offset)
        bytes += strtod(offset, NULL);
    if ((double)source->file.size < bytes)
        return fail(error, "is cut off: it has %zu bytes of %.0f", source->file.size, bytes);
    if ((double)source->file.size > bytes)
        notices_add(&source->notices,
                    "is longer than its .hdr file says; check that the two belong together");
    return true;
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

static void notice_mosaic_gaps(Source *source) {
    const Dataset *dataset = source->state;
    if (dataset->uses_mask || !isnan(dataset->nodata) || dataset->alpha)
        return;
    int coverage = GDALGetDataCoverageStatus(dataset_first_band(dataset), 0, 0, source->cols,
                                             source->rows, 0, NULL);
    if (coverage & GDAL_DATA_COVERAGE_STATUS_EMPTY)
        notices_advise(&source->notices, advice(REMEDY_GAPS_READ_AS_ZERO),
                       "the mosaic has gaps and no nodata value, so they read as 0");
}

// What the drivers themselves let pass.
static bool check_dataset(Source *source, const char *path, Error *error) {
    GDALDatasetH header = dataset_header(source->state);
    if (gdal_is_driver(header, "VRT"))
        notice_mosaic_gaps(source);
    if (gdal_is_driver(header, "EHdr"))
        return check_esri_name(store_plain_name(path).text, error);
    if (gdal_is_driver(header, "ENVI"))
        return check_envi_length(source, error);
    return true;
}

static void start_reading(Source *source, const Storage *storage) {
    Dataset *dataset = source->state;
    handles_share(&dataset->handles, storage);
    source->reads_in_parts = true;
    source->block_cols = min_int(storage->block_cols, source->cols);
    source->block_rows = min_int(storage->block_rows, source->rows);
    source->read = samples_read;
    source->read_overview = samples_read_overview;
}

static bool open_dataset(Source *source, const char *path, const SourceOptions *options,
                         Error *error) {
    Dataset *dataset = source->state;
    Handles *handles = &dataset->handles;
    if (!prepare(source, path, error))
        return false;
    Path file_name = handles->name;
    handles->items[0].dataset = gdal_open(file_name.text, handles->driver, handles->options);
    if (!dataset_header(dataset))
        return gdal_fail("is damaged or cut off, or needs converting with gdal_translate", error);
    Band band = options->band;
    if (!variable_choose(source, &band, error))
        return false;
    GDALDatasetH header = dataset_header(dataset);
    source->cols = GDALGetRasterXSize(header);
    source->rows = GDALGetRasterYSize(header);
    if (!bands_describe(source, &band, options, error))
        return false;
    if (gdal_is_driver(header, "netCDF") && !netcdf_place(source, file_name.text, error))
        return false;
    Storage storage;
    if (!files_survey(source, &storage, error))
        return false;
    start_reading(source, &storage);
    return check_dataset(source, path, error);
}

bool elevation_open(Source *source, const char *path, const SourceOptions *options, Error *error) {
    Path name = gdal_name(path);
    const Driver *driver = gdal_identify(name.text);
    if (!driver)
        return gdal_has_driver_for(name.text, error) ? fail(error, FILE_CHANGED) : false;
    if (!gdal_check_data(error))
        return false;
    Dataset *dataset = allocate(1, sizeof *dataset, error);
    if (!dataset)
        return false;
    dataset->handles.driver = driver;
    dataset->handles.name = name;
    source->state = dataset;
    source->close = close_dataset;
    source->format = GDALGetDriverLongName(GDALGetDriverByName(driver->name));
    bool is_alone = handles_open_alone(&dataset->handles);
    gdal_lock(is_alone);
    bool ok = open_dataset(source, path, options, error);
    gdal_unlock(is_alone);
    return ok;
}
