// Finds every file that a dataset reads, so that no output replaces one and a change to any reloads
// the map. GDAL lists a dataset's own files, but not those of a VRT's sources, nor a source whose
// name is a command such as GTIFF_DIR:2:tile.tif. So each source is opened and asked in turn, depth
// first, which also shows how the samples are stored.
#include <cpl_conv.h>
#include <cpl_minixml.h>
#include <cpl_string.h>

#include "base/text.h"
#include "formats/formats.h"
#include "formats/gdal/dataset.h"
#include "formats/gdal/unzipped.h"
#include "formats/store.h"
#include "formats/tiff_tags.h"

// GDAL gives up at about this depth too, which is how it ends a circle of VRTs.
enum { MAX_DEPTH = 32 };

typedef struct {
    Source *source;
    Storage storage;
    Paths visited; // the names of sources
    int depth;     // of the VRT that is being walked; 1 for the outermost
} Walk;

// The VRT whose XML is being walked.
typedef struct {
    GDALDatasetH dataset;
    Path folder;
} Vrt;

static bool add_dataset(Walk *walk, GDALDatasetH dataset, Error *error);

// The first dataset that has blocks of its own speaks for all.
static void note_blocks(Storage *storage, GDALDatasetH dataset) {
    if (GDALGetRasterCount(dataset) == 0)
        return;
    GDALRasterBandH band = GDALGetRasterBand(dataset, 1);
    int cols, rows;
    GDALGetBlockSize(band, &cols, &rows);
    gdal_fit_cache((double)area_of(cols, rows) *
                   GDALGetDataTypeSizeBytes(GDALGetRasterDataType(band)));
    if (storage->block_cols > 0 || cols < 1 || rows < 1)
        return;
    storage->block_cols = cols;
    storage->block_rows = min_int(rows, MAX_SIDE);
    storage->is_striped = cols >= GDALGetRasterXSize(dataset);
    // Any band of rows needs every one of a file's columns.
    storage->is_stream |= cols == 1 || gdal_driver_of(dataset)->is_stream;
}

static bool add_file(Walk *walk, const char *name, Error *error) {
    bool is_unzipped = text_starts_with(name, UNZIPPED_PREFIX);
    if (walk->storage.block_cols == 0 && (is_unzipped || store_is_packed(name)))
        walk->storage.is_stream = true;
    return source_add_file(walk->source, name + (is_unzipped ? strlen(UNZIPPED_PREFIX) : 0), error);
}

static bool check_tiff(const char *path, Error *error) {
    File file;
    bool ok = store_open(&file, path, error);
    if (ok)
        ok = tiff_check_length(&file, error);
    file_close(&file);
    if (!ok)
        return fail_in(error, path_name(path));
    return true;
}

static bool visit(Walk *walk, const char *name, Error *error) {
    for (int i = walk->visited.count - 1; i >= 0; i--)
        if (strcmp(walk->visited.items[i], name) == 0)
            return true;
    if (!paths_add(&walk->visited, name, error) || !add_file(walk, name, error))
        return false;
    // One that does not open is a raw file, or else reading it will fail and say why.
    GDALDatasetH dataset = GDALOpenEx(name, GDAL_OF_RASTER | GDAL_OF_READONLY, NULL, NULL, NULL);
    if (!dataset)
        return true;
    bool ok = add_dataset(walk, dataset, error);
    if (ok && gdal_is_driver(dataset, "GTiff") && store_exists(name))
        ok = check_tiff(name, error);
    GDALClose(dataset);
    return ok;
}

// In a command, the file's name is the last part, and only that is relative.
static Path resolve(const char *name, const char *folder) {
    Path resolved = path_of(CPLProjectRelativeFilename(folder, name));
    const char *colon = strrchr(name, ':');
    if (colon && !store_exists(resolved.text))
        snprintf(resolved.text, sizeof resolved.text, "%.*s:%s", (int)(colon - name), name,
                 CPLProjectRelativeFilename(folder, colon + 1));
    return resolved;
}

static Path source_path(const Vrt *vrt, const CPLXMLNode *node) {
    const char *name = CPLGetXMLValue(node, NULL, "");
    if (!CPLTestBool(CPLGetXMLValue(node, "relativeToVRT", "0")))
        return path_of(name);
    return resolve(name, vrt->folder.text);
}

static bool visit_source(Walk *walk, const Vrt *vrt, const CPLXMLNode *node, Error *error) {
    const char *name = CPLGetXMLValue(node, NULL, "");
    if (STARTS_WITH_CI(name, "NETCDF:") || path_has_extension(name, ".nc"))
        return fail(error,
                    "refers to %.200s, and NetCDF is not read through a VRT, as its library could "
                    "be sent to the network; name the file itself, or a folder of them",
                    name);
    return visit(walk, source_path(vrt, node).text, error);
}

static double number_in(const CPLXMLNode *node, const char *element) {
    return CPLAtof(CPLGetXMLValue(node, element, "0"));
}

// GDAL fills the missing end of a raw band's file with zeros. Either step may be negative.
static bool check_raw_band(const Vrt *vrt, const CPLXMLNode *band, Error *error) {
    const CPLXMLNode *name = CPLGetXMLNode((CPLXMLNode *)band, "SourceFilename");
    if (!name || !text_same(CPLGetXMLValue(band, "subClass", ""), "VRTRawRasterBand"))
        return true;
    double needed = number_in(band, "ImageOffset");
    needed += fmax(number_in(band, "PixelOffset") * (GDALGetRasterXSize(vrt->dataset) - 1), 0);
    needed += fmax(number_in(band, "LineOffset") * (GDALGetRasterYSize(vrt->dataset) - 1), 0);
    needed += GDALGetDataTypeSizeBytes(GDALGetDataTypeByName(CPLGetXMLValue(band, "dataType", "")));
    Path path = source_path(vrt, name);
    File file;
    Error ignored; // a name that only GDAL understands
    bool is_open = store_open(&file, path.text, &ignored);
    size_t size = file.size;
    file_close(&file);
    if (is_open && (double)size < needed)
        return fail(error, "%s is cut off: it has %zu bytes of %.0f", path_name(path.text), size,
                    needed);
    return true;
}

// A VRT that says shared="0" of a source lets GDAL pass it from thread to thread. The XML that GDAL
// gives back can lack that attribute, so every source is taken to have it.
static void note_thread_bound(Walk *walk) {
    walk->storage.is_thread_bound = true;
    if (walk->depth > 1)
        walk->storage.has_bound_source = true;
}

// A raw band or a warped VRT does more than put sources side by side, and has blocks of its own.
static void note_element(Walk *walk, const Vrt *vrt, const CPLXMLNode *node) {
    static const char *const plain[] = {"", "VRTSourcedRasterBand", "VRTDerivedRasterBand", NULL};
    if (text_find(CPLGetXMLValue(node, "subClass", ""), plain) < 0) {
        note_thread_bound(walk);
        note_blocks(&walk->storage, vrt->dataset);
    }
    if (text_same(node->pszValue, "Overview"))
        note_thread_bound(walk);
}

static bool visit_elements(Walk *walk, const Vrt *vrt, const CPLXMLNode *node, Error *error) {
    static const char *const sources[] = {"SourceFilename", "SourceDataset", NULL};
    for (; node; node = node->psNext) {
        if (node->eType != CXT_Element)
            continue;
        note_element(walk, vrt, node);
        if (!check_raw_band(vrt, node, error))
            return false;
        if (text_find(node->pszValue, sources) >= 0) {
            if (!visit_source(walk, vrt, node, error))
                return false;
        } else if (!visit_elements(walk, vrt, node->psChild, error)) {
            return false;
        }
    }
    return true;
}

static bool add_sources(Walk *walk, GDALDatasetH dataset, Error *error) {
    if (walk->depth == MAX_DEPTH)
        return fail(error, "its VRTs refer to each other in a circle");
    char **xml = GDALGetMetadata(dataset, "xml:VRT");
    if (!xml || !*xml)
        return true;
    CPLXMLNode *tree = CPLParseXMLString(*xml);
    Vrt vrt = {.dataset = dataset, .folder = path_of(CPLGetPath(GDALGetDescription(dataset)))};
    walk->depth++;
    bool ok = visit_elements(walk, &vrt, tree, error);
    walk->depth--;
    CPLDestroyXMLNode(tree);
    return ok;
}

static bool add_files(Walk *walk, char **names, Error *error) {
    for (int i = 0; names && names[i]; i++)
        if (!add_file(walk, names[i], error))
            return false;
    return true;
}

static bool add_dataset(Walk *walk, GDALDatasetH dataset, Error *error) {
    char **names = GDALGetFileList(dataset);
    bool ok = add_files(walk, names, error);
    CSLDestroy(names);
    if (!ok)
        return false;
    if (gdal_is_driver(dataset, "VRT"))
        return add_sources(walk, dataset, error);
    walk->storage.uses_hdf5 |= gdal_driver_of(dataset)->uses_hdf5;
    note_blocks(&walk->storage, dataset);
    return true;
}

bool files_survey(Source *source, Storage *storage, Error *error) {
    Walk walk = {.source = source};
    bool ok = add_dataset(&walk, dataset_header(source->state), error);
    *storage = walk.storage;
    paths_free(&walk.visited);
    gdal_forget();
    return ok;
}
