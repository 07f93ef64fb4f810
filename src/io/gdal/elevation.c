// Opens TIFF and the elevation formats.
#include <cpl_conv.h>
#include <cpl_string.h>
#include <cpl_vsi.h>
#include <string.h>

#include "base/memory.h"
#include "base/paths.h"
#include "io/formats.h"
#include "io/gdal/bands.h"
#include "io/text_grid.h"

enum { NAME_SIZE = 4200 };

const char *const UNKNOWN_FORMAT_ADVICE =
    "if GDAL knows the format, convert it with gdal_translate FILE map.tif; if it has no header, "
    "give --raw WxH:TYPE";

// With "./" before it, a relative name cannot be taken for one of GDAL's "DRIVER:..." commands.
static const char *plain_name(const char *path, char name[NAME_SIZE]) {
    snprintf(name, NAME_SIZE, "%s%s", *path == '/' ? "" : "./", path);
    return name;
}

bool elevation_matches(const char *path, Bytes start) {
    char name[NAME_SIZE];
    gdal_start();
    return text_grid_is_untidy((const char *)start.data) ||
           GDALIdentifyDriver(plain_name(path, name), NULL);
}

// Makes a tidy copy of the text, and of its .prj file, in memory, and gives its name.
static bool copy_tidily(Source *source, Dataset *dataset, char name[NAME_SIZE], Error *error) {
    char *text = (char *)file_read_all(&source->file, error);
    if (!text)
        return false;
    snprintf(dataset->copy_folder, sizeof dataset->copy_folder, "/vsimem/%p", (void *)dataset);
    for (int upper = 0; upper < 2; upper++) {
        const char *projection = CPLResetExtension(name, upper ? "PRJ" : "prj");
        if (file_exists(projection))
            CPLCopyFile(CPLSPrintf("%s/grid.prj", dataset->copy_folder), projection);
    }
    snprintf(name, NAME_SIZE, "%s/grid.txt", dataset->copy_folder);
    VSIFCloseL(
        VSIFileFromMemBuffer(name, (GByte *)text, text_grid_tidy(text, source->file.size), TRUE));
    return true;
}

static void close_dataset(void *state) {
    Dataset *dataset = state;
    if (dataset->dataset)
        GDALClose(dataset->dataset);
    if (*dataset->copy_folder)
        VSIRmdirRecursive(dataset->copy_folder);
    free(dataset);
}

static bool add_files(Source *source, GDALDatasetH dataset, Error *error) {
    char **files = GDALGetFileList(dataset);
    bool ok = true;
    for (char **file = files; ok && file && *file; file++)
        ok = file_same(*file, source->files.items[0]) || !file_exists(*file) ||
             paths_add(&source->files, *file, error);
    CSLDestroy(files);
    return ok;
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
    static const char *const extensions[] = {".bil", ".bip", ".bsq", ".flt",
                                             ".dem", ".raw", ".bin", ""};
    for (int i = 0; i < COUNT_OF(extensions); i++)
        if (path_has_extension(path, extensions[i]))
            return true;
    return fail(error, "not a format that is read; convert it with gdal_translate, or name it .bil "
                       "if the .hdr beside it describes it");
}

static void notice_mosaic_gaps(Source *source, const Dataset *dataset) {
    int coverage =
        GDALGetDataCoverageStatus(dataset->bands[0], 0, 0, source->cols, source->rows, 0, NULL);
    if (!dataset->uses_mask && (coverage & GDAL_DATA_COVERAGE_STATUS_EMPTY))
        notices_add(&source->notices, "the mosaic has gaps and no nodata value, so they read as 0; "
                                      "--nodata 0 makes them voids");
}

bool elevation_open(Source *source, const char *path, Bytes start, Error *error) {
    Dataset *dataset = allocate(1, sizeof *dataset, error);
    if (!dataset)
        return false;
    source->state = dataset;
    source->close = close_dataset;
    char name[NAME_SIZE];
    plain_name(path, name);
    gdal_start();
    if (text_grid_is_untidy((const char *)start.data) && !copy_tidily(source, dataset, name, error))
        return false;
    dataset->dataset = GDALOpenEx(name, GDAL_OF_RASTER | GDAL_OF_READONLY | GDAL_OF_VERBOSE_ERROR,
                                  NULL, NULL, NULL);
    if (!dataset->dataset || gdal_saw_short_read())
        return gdal_check(false, "is damaged or cut off, or needs converting with gdal_translate",
                          error);
    GDALDriverH driver = GDALGetDatasetDriver(dataset->dataset);
    const char *id = GDALGetDriverShortName(driver);
    source->format = GDALGetDriverLongName(driver);
    source->cols = GDALGetRasterXSize(dataset->dataset);
    source->rows = GDALGetRasterYSize(dataset->dataset);
    source->reads_in_parts = true;
    dataset->needs_text_check = strcmp(id, "AAIGrid") == 0 || strcmp(id, "XYZ") == 0;
    if (!bands_attach(source, error) || !add_files(source, dataset->dataset, error))
        return false;
    if (strcmp(id, "VRT") == 0)
        notice_mosaic_gaps(source, dataset);
    if (strcmp(id, "EHdr") == 0)
        return check_esri_name(path, error);
    return strcmp(id, "ENVI") != 0 || check_envi_length(source, dataset, error);
}
