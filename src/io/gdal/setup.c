#include "io/gdal/setup.h"

#include <cpl_conv.h>
#include <cpl_http.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <gdal_frmts.h>
#include <ogr_srs_api.h>
#include <pthread.h>
#include <string.h>

#include "base/memory.h"

enum { BLOCK_CACHE_BYTES = 192 << 20 };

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

// A VRT may name any path or URL. Every virtual file system but memory is replaced by one that
// refuses, so that not even a request for credentials goes out.
static void cut_off_the_network(void) {
    static char **prefixes; // GDAL keeps pointers into it
    prefixes = CSLAddString(VSIGetFileSystemsPrefixes(), "/vsicurl?");
    VSIFilesystemPluginCallbacksStruct *callbacks = VSIAllocFilesystemPluginCallbacksStruct();
    callbacks->open = refuse_open;
    for (char **prefix = prefixes; *prefix; prefix++)
        if (strcmp(*prefix, "/vsimem/") != 0)
            VSIInstallPluginHandler(*prefix, callbacks);
    VSIFreeFilesystemPluginCallbacksStruct(callbacks);
    CPLHTTPSetFetchCallback(refuse_fetch, NULL);
    OSRSetPROJEnableNetwork(FALSE);
    CPLSetConfigOption("CPL_VSIL_CURL_ALLOWED_EXTENSIONS", ".none-at-all");
    CPLSetConfigOption("GDAL_VRT_ENABLE_PYTHON", "NO");
}

static void start(void) {
    // In the order in which they are tried: those that go by a header in another file come late.
    static void (*const drivers[])(void) = {
        GDALRegister_VRT,     GDALRegister_GTiff,    GDALRegister_HFA,  GDALRegister_AIGrid,
        GDALRegister_AAIGrid, GDALRegister_DTED,     GDALRegister_PNG,  GDALRegister_JPEG,
        GDALRegister_SRTMHGT, GDALRegister_Terragen, GDALRegister_BT,   GDALRegister_USGSDEM,
        GDALRegister_XYZ,     GDALRegister_ENVI,     GDALRegister_EHdr,
    };
    CPLSetErrorHandler(on_message);
    cut_off_the_network();
    CPLSetConfigOption("GTIFF_REPORT_COMPD_CS", "YES");
    CPLSetConfigOption("AAIGRID_DATATYPE", "Float64");
    CPLSetConfigOption("GDAL_ERROR_ON_LIBJPEG_WARNING", "YES");
    GDALSetCacheMax64(BLOCK_CACHE_BYTES);
    for (int i = 0; i < COUNT_OF(drivers); i++)
        drivers[i]();
}

void gdal_start(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
    gdal_forget();
}
