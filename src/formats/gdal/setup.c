#include "formats/gdal/setup.h"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <ogr_srs_api.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "formats/archive.h"
#include "formats/gdal/own_files.h"
#include "formats/gdal/unzipped.h"
#include "platform/system.h"
#include "platform/threads.h"

// Decoded blocks of all the files that are open. It holds a row of 256-sample tiles across two
// float maps that are 32,768 wide.
enum { BLOCK_CACHE_BYTES = 96 << 20, LEAST_CACHED_BLOCKS = 3 };

// In the order in which they are tried: those that go by a header in another file come late.
static const Driver drivers[] = {
    {.name = "VRT", .may_be_picture = true},
    {.name = "GTiff", .may_be_picture = true},
    {.name = "HFA"},
    {.name = "AIG"},
    {.name = "AAIGrid", .is_for_tiles = true, .is_stream = true},
    {.name = "DTED"},
    {.name = "PNG", .may_be_picture = true, .is_stream = true},
    {.name = "JPEG", .may_be_picture = true, .is_stream = true},
    {.name = "WEBP", .may_be_picture = true, .is_stream = true},
    {.name = "JP2OpenJPEG", .may_be_picture = true},
    {.name = "BAG", .uses_hdf5 = true},
    {.name = "netCDF", .uses_hdf5 = true, .has_network_client = true},
    {.name = "GPKG", .has_outlines = true},
    {.name = "GSBG"},
    {.name = "GS7BG"},
    {.name = "ISIS3"},
    {.name = "ISIS2"},
    {.name = "PDS"},
    {.name = "PDS4"},
    {.name = "VICAR"},
    {.name = "SRTMHGT"},
    {.name = "Terragen"},
    {.name = "BT"},
    {.name = "USGSDEM"},
    {.name = "SAGA"},
    {.name = "XYZ", .is_for_tiles = true, .is_stream = true},
    {.name = "ENVI"},
    {.name = "EHdr"},
    {.name = "ESRI Shapefile", .has_outlines = true, .has_no_rasters = true},
    {.name = "GeoJSON", .has_outlines = true, .has_no_rasters = true},
    {.name = "LIBKML", .has_outlines = true, .has_no_rasters = true},
    {.name = "KML", .has_outlines = true, .has_no_rasters = true},
};

static Lock settings_lock = LOCK_INITIALISER;
static Lock library_lock = LOCK_INITIALISER;

static _Thread_local char first_failure[400];

static const char *const NO_REASON = "no reason given";

static void on_message(CPLErr level, CPLErrorNum number, const char *message) {
    (void)number;
    if (level >= CE_Failure && !*first_failure)
        snprintf(first_failure, sizeof first_failure, "%s", *message ? message : NO_REASON);
}

void gdal_forget(void) {
    *first_failure = '\0';
}

bool gdal_fail(const char *what, Error *error) {
    error_set(error, ERROR_FAILED, "%s (GDAL: %s)", what,
              *first_failure ? first_failure : NO_REASON);
    gdal_forget();
    return false;
}

bool gdal_check(bool succeeded, const char *what, Error *error) {
    if (!succeeded || *first_failure)
        return gdal_fail(what, error);
    return true;
}

static void refuse(const char *name) {
    CPLError(CE_Failure, CPLE_NotSupported, "only plain local files are read, not %s", name);
}

static void *refuse_open(void *user, const char *name, const char *access) {
    (void)user, (void)access;
    refuse(name);
    return NULL;
}

static CPLHTTPResult *refuse_fetch(const char *url, CSLConstList options, GDALProgressFunc progress,
                                   void *progress_user, CPLHTTPFetchWriteFunc write,
                                   void *write_user, void *user) {
    (void)options, (void)progress, (void)progress_user, (void)write, (void)write_user, (void)user;
    refuse(url);
    CPLHTTPResult *result = CPLCalloc(1, sizeof *result);
    result->nStatus = 1;
    return result;
}

// A VRT may name any path or URL. Every virtual file system but memory and the archives is replaced
// by one that refuses, so that not even a request for credentials goes out.
static void cut_off_the_network(void) {
    static const char *const local[] = {"/vsimem/", GZIP_PREFIX, ZIP_PREFIX, NULL};
    static char **prefixes; // GDAL keeps pointers into it
    prefixes = CSLAddString(VSIGetFileSystemsPrefixes(), "/vsicurl?");
    VSIFilesystemPluginCallbacksStruct *callbacks = VSIAllocFilesystemPluginCallbacksStruct();
    callbacks->open = refuse_open;
    for (char **prefix = prefixes; *prefix; prefix++)
        if (text_find(*prefix, local) < 0)
            VSIInstallPluginHandler(*prefix, callbacks);
    VSIFreeFilesystemPluginCallbacksStruct(callbacks);
    CPLHTTPSetFetchCallback(refuse_fetch, NULL);
    OSRSetPROJEnableNetwork(FALSE);
    CPLSetConfigOption("CPL_VSIL_CURL_ALLOWED_EXTENSIONS", ".none-at-all");
    CPLSetConfigOption("GDAL_VRT_ENABLE_PYTHON", "NO");
}

// Drivers are asked for by name, so that the program links and runs whichever of them a GDAL lacks
// or keeps in plugins.
//
// A driver with a network client of its own passes by all of the above. So it ceases to call itself
// a raster driver: GDAL then skips it for any name that a file gives, and we reach it, for a local
// file, by asking for vectors too.
static void keep_only_our_drivers(void) {
    GDALAllRegister();
    GDALDriverH kept[COUNT_OF(drivers)];
    for (int i = 0; i < COUNT_OF(drivers); i++) {
        kept[i] = GDALGetDriverByName(drivers[i].name);
        if (kept[i])
            GDALDeregisterDriver(kept[i]);
    }
    for (int i = GDALGetDriverCount() - 1; i >= 0; i--) {
        GDALDriverH driver = GDALGetDriver(i);
        GDALDeregisterDriver(driver);
        GDALDestroyDriver(driver);
    }
    for (int i = 0; i < COUNT_OF(drivers); i++) {
        if (!kept[i])
            continue;
        GDALRegisterDriver(kept[i]);
        if (drivers[i].has_network_client) {
            GDALSetMetadataItem(kept[i], GDAL_DCAP_RASTER, NULL, NULL);
            GDALSetMetadataItem(kept[i], GDAL_DCAP_MULTIDIM_RASTER, NULL, NULL);
        }
    }
}

static void configure(void) {
    CPLSetConfigOption("GTIFF_REPORT_COMPD_CS", "YES");
    CPLSetConfigOption("AAIGRID_DATATYPE", "Float64");
    CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "YES");
    // Or it does not look at a NetCDF grid's x and y if they lack attributes, as xarray's may.
    CPLSetConfigOption("GDAL_NETCDF_IGNORE_XY_AXIS_NAME_CHECKS", "YES");
    // Or it leaves a file beside a .gz, and remembers the old content of one that is saved again.
    CPLSetConfigOption("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
    CPLSetConfigOption("CPL_VSIL_GZIP_SAVE_INFO", "NO");
    // Or a narrow region of a wide binary grid that is cut off reads as zeros.
    CPLSetConfigOption("GDAL_ONE_BIG_READ", "NO");
    // Despite its name, this keeps a source to the VRT that opened it. See gdal/handles.c.
    CPLSetConfigOption("VRT_SHARED_SOURCE", "YES");
    GDALSetCacheMax64(BLOCK_CACHE_BYTES);
}

// Another GIS may have pointed PROJ_LIB and GDAL_DATA at its own, which are for other versions.
static void use_our_data(const char *folder) {
    Path proj = path_join(folder, "proj");
    OSRSetPROJSearchPaths((const char *[]){proj.text, NULL});
    CPLSetConfigOption("GDAL_DATA", path_join(folder, "gdal").text);
}

void gdal_start(void) {
    static bool is_started;
    lock_take(&settings_lock);
    if (!is_started) {
        CPLSetErrorHandler(on_message);
        if (system_holds_open_files())
            own_files_install();
        if (*system_data_folder().text)
            use_our_data(system_data_folder().text);
        keep_only_our_drivers();
        cut_off_the_network();
        unzipped_install();
        configure();
        system_allow_many_files(); // each map may be open once for each core
        is_started = true;
    }
    lock_release(&settings_lock);
    gdal_forget();
}

void gdal_fit_cache(double block_bytes) {
    GIntBig needed = (GIntBig)(LEAST_CACHED_BLOCKS * block_bytes);
    lock_take(&settings_lock);
    if (needed > GDALGetCacheMax64())
        GDALSetCacheMax64(needed);
    lock_release(&settings_lock);
}

static const Driver *find_driver(GDALDriverH handle) {
    if (!handle)
        return NULL;
    for (int i = 0; i < COUNT_OF(drivers); i++)
        if (strcmp(GDALGetDriverShortName(handle), drivers[i].name) == 0)
            return &drivers[i];
    return NULL;
}

// Without its database GDAL only warns, and then takes a CRS's feet or degrees for metres.
bool gdal_check_data(Error *error) {
    Path folder = system_data_folder();
    Path database = path_join(folder.text, "proj/proj.db");
    if (*folder.text && !file_exists(database.text))
        return fail(error, "reading it needs %s, which is missing; unpack the whole zip",
                    database.text);
    return true;
}

bool gdal_has_driver_for(const char *name, Error *error) {
    static const struct {
        const char *extension, *driver, *instead;
    } needs[] = {{".nc", "netCDF", "GeoTIFF"},       {".nc4", "netCDF", "GeoTIFF"},
                 {".bag", "BAG", "GeoTIFF"},         {".webp", "WEBP", "PNG"},
                 {".jp2", "JP2OpenJPEG", "GeoTIFF"}, {".kml", "LIBKML", "GeoJSON"},
                 {".kmz", "LIBKML", "GeoJSON"}};
    for (int i = 0; i < COUNT_OF(needs); i++)
        if (path_has_extension(name, needs[i].extension) && !GDALGetDriverByName(needs[i].driver))
            return fail(error, "this build's GDAL has no %s driver; convert the file to %s",
                        needs[i].driver, needs[i].instead);
    return true;
}

const Driver *gdal_identify(const char *name) {
    const char *allowed[COUNT_OF(drivers) + 1] = {0};
    int count = 0;
    for (int i = 0; i < COUNT_OF(drivers); i++)
        if (!drivers[i].is_for_tiles && !drivers[i].has_no_rasters)
            allowed[count++] = drivers[i].name;
    gdal_start();
    GDALDriverH found = GDALIdentifyDriverEx(name, GDAL_OF_RASTER | GDAL_OF_VECTOR, allowed, NULL);
    gdal_forget();
    return find_driver(found);
}

const Driver *gdal_driver_of(GDALDatasetH dataset) {
    static const Driver unlisted = {.name = ""};
    const Driver *driver = find_driver(GDALGetDatasetDriver(dataset));
    return driver ? driver : &unlisted;
}

bool gdal_is_driver(GDALDatasetH dataset, const char *name) {
    return strcmp(gdal_driver_of(dataset)->name, name) == 0;
}

GDALDatasetH gdal_open(const char *name, const Driver *driver, const char *const *options) {
    unsigned flags = GDAL_OF_RASTER | GDAL_OF_VECTOR | GDAL_OF_READONLY | GDAL_OF_VERBOSE_ERROR;
    return GDALOpenEx(name, flags, (const char *[]){driver->name, NULL}, options, NULL);
}

GDALDatasetH gdal_open_outlines(const char *name) {
    const char *allowed[COUNT_OF(drivers) + 1] = {0};
    int count = 0;
    for (int i = 0; i < COUNT_OF(drivers); i++)
        if (drivers[i].has_outlines)
            allowed[count++] = drivers[i].name;
    unsigned flags = GDAL_OF_VECTOR | GDAL_OF_READONLY | GDAL_OF_VERBOSE_ERROR;
    // A name that looks like a date stays as it is. The @ keeps other drivers from complaining.
    static const char *const options[] = {"@DATE_AS_STRING=YES", NULL};
    return GDALOpenEx(name, flags, allowed, options, NULL);
}

void gdal_lock(bool is_needed) {
    if (is_needed)
        lock_take(&library_lock);
}

void gdal_unlock(bool is_needed) {
    if (is_needed)
        lock_release(&library_lock);
}

const char *gdal_wkt_of(const Crs *crs) {
    if (!crs->wkt && crs->kind == CRS_GEOGRAPHIC)
        return SRS_WKT_WGS84_LAT_LONG;
    return crs->wkt;
}

Affine gdal_from_geotransform(const double terms[6]) {
    Affine to_map = {.origin = {terms[0], terms[3]},
                     .per_col = {terms[1], terms[4]},
                     .per_row = {terms[2], terms[5]}};
    to_map.origin = affine_apply(&to_map, (Xy){0.5, 0.5});
    return to_map;
}

void gdal_to_geotransform(const Affine *to_map, double terms[6]) {
    Xy corner = affine_apply(to_map, (Xy){-0.5, -0.5});
    terms[0] = corner.x;
    terms[1] = to_map->per_col.x;
    terms[2] = to_map->per_row.x;
    terms[3] = corner.y;
    terms[4] = to_map->per_col.y;
    terms[5] = to_map->per_row.y;
}
