#include "formats/gdal/setup.h"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <ogr_srs_api.h>
#include <pthread.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "formats/archive.h"
#include "formats/gdal/unzipped.h"

enum { BLOCK_CACHE_BYTES = 192 << 20 };

// In the order in which they are tried: those that go by a header in another file come late. The
// text drivers are here for the tiles of a VRT; a text file that the user names is read by
// formats/text.
static const Driver drivers[] = {
    {.name = "VRT", .may_be_picture = true, .is_read_alone = true},
    {.name = "GTiff", .may_be_picture = true},
    {.name = "HFA"},
    {.name = "AIG"},
    {.name = "AAIGrid", .is_for_tiles = true},
    {.name = "DTED"},
    {.name = "PNG", .may_be_picture = true},
    {.name = "JPEG", .may_be_picture = true},
    {.name = "WEBP", .may_be_picture = true},
    {.name = "JP2OpenJPEG", .may_be_picture = true},
    {.name = "BAG", .is_read_alone = true},
    {.name = "netCDF", .is_read_alone = true, .has_network_client = true},
    {.name = "GPKG"},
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
    {.name = "XYZ", .is_for_tiles = true},
    {.name = "ENVI"},
    {.name = "EHdr"},
};

static pthread_mutex_t alone_lock = PTHREAD_MUTEX_INITIALIZER;

static _Thread_local char first_failure[400];
static _Thread_local bool saw_short_read;

static void on_message(CPLErr level, CPLErrorNum number, const char *message) {
    (void)number;
    // libtiff only warns of a tag that lies past the end of the file, be it the palette or nodata.
    bool is_short_read = strstr(message, "IO error during reading") != NULL;
    saw_short_read |= is_short_read;
    if ((level >= CE_Failure || is_short_read) && !*first_failure)
        snprintf(first_failure, sizeof first_failure, "%s", *message ? message : "no reason given");
}

void gdal_forget(void) {
    *first_failure = '\0';
    saw_short_read = false;
}

bool gdal_saw_short_read(void) {
    return saw_short_read;
}

bool gdal_check(bool succeeded, const char *what, Error *error) {
    bool ok =
        (succeeded && !*first_failure) ||
        fail(error, "%s (GDAL: %s)", what, *first_failure ? first_failure : "no reason given");
    gdal_forget();
    return ok;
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

static void start(void) {
    CPLSetErrorHandler(on_message);
    keep_only_our_drivers();
    cut_off_the_network();
    unzipped_install();
    CPLSetConfigOption("GTIFF_REPORT_COMPD_CS", "YES");
    CPLSetConfigOption("AAIGRID_DATATYPE", "Float64");
    CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "YES");
    // Or it does not look at a NetCDF grid's x and y if they lack attributes, as xarray's may.
    CPLSetConfigOption("GDAL_NETCDF_IGNORE_XY_AXIS_NAME_CHECKS", "YES");
    // Or it leaves a file beside a .gz, and remembers the old content of one that is saved again.
    CPLSetConfigOption("CPL_VSIL_GZIP_WRITE_PROPERTIES", "NO");
    CPLSetConfigOption("CPL_VSIL_GZIP_SAVE_INFO", "NO");
    GDALSetCacheMax64(BLOCK_CACHE_BYTES);
}

void gdal_start(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
    gdal_forget();
}

const Driver *gdal_identify(const char *name) {
    const char *allowed[COUNT_OF(drivers) + 1] = {0};
    for (int i = 0, count = 0; i < COUNT_OF(drivers); i++)
        if (!drivers[i].is_for_tiles)
            allowed[count++] = drivers[i].name;
    gdal_start();
    GDALDriverH found = GDALIdentifyDriverEx(name, GDAL_OF_RASTER | GDAL_OF_VECTOR, allowed, NULL);
    gdal_forget();
    for (int i = 0; found && i < COUNT_OF(drivers); i++)
        if (strcmp(GDALGetDriverShortName(found), drivers[i].name) == 0)
            return &drivers[i];
    return NULL;
}

GDALDatasetH gdal_open(const char *name, const Driver *driver, const char *const *options) {
    return GDALOpenEx(name,
                      GDAL_OF_RASTER | GDAL_OF_VECTOR | GDAL_OF_READONLY | GDAL_OF_VERBOSE_ERROR,
                      (const char *[]){driver->name, NULL}, options, NULL);
}

void gdal_enter(const Driver *driver) {
    if (driver->is_read_alone)
        pthread_mutex_lock(&alone_lock);
}

void gdal_leave(const Driver *driver) {
    if (driver->is_read_alone)
        pthread_mutex_unlock(&alone_lock);
}

bool gdal_is_driver(GDALDatasetH dataset, const char *name) {
    return strcmp(GDALGetDriverShortName(GDALGetDatasetDriver(dataset)), name) == 0;
}
