// Finds every file that a dataset reads, so that no output replaces one and a change to any reloads
// the map. GDAL lists a dataset's own files, but not those of a VRT's sources, nor a source whose
// name is a command such as GTIFF_DIR:2:tile.tif. So each source is opened and asked in turn.
#include <cpl_conv.h>
#include <cpl_minixml.h>
#include <cpl_string.h>

#include "base/text.h"
#include "formats/formats.h"
#include "formats/gdal/dataset.h"
#include "formats/gdal/unzipped.h"
#include "formats/store.h"

// GDAL gives up at about this depth too, which is how it ends a circle of VRTs.
enum { MAX_DEPTH = 32 };

typedef struct {
    Source *source;
    Paths visited; // the names of sources
    int depth;
} Walk;

static bool add_dataset(Walk *walk, GDALDatasetH dataset, Error *error);

static bool add_file(Walk *walk, const char *name, Error *error) {
    if (text_starts_with(name, UNZIPPED_PREFIX))
        name += strlen(UNZIPPED_PREFIX);
    return source_add_file(walk->source, name, error);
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
    GDALClose(dataset);
    return ok;
}

// In a command, the file's name is the last part, and only that is relative.
static bool visit_source(Walk *walk, const CPLXMLNode *node, const char *folder, Error *error) {
    const char *name = CPLGetXMLValue(node, NULL, "");
    if (STARTS_WITH_CI(name, "NETCDF:") || path_has_extension(name, ".nc"))
        return fail(error,
                    "refers to %.200s, and NetCDF is not read through a VRT, as its library could "
                    "be sent to the network; name the file itself, or a folder of them",
                    name);
    bool is_relative = CPLTestBool(CPLGetXMLValue(node, "relativeToVRT", "0"));
    Path resolved = path_of(is_relative ? CPLProjectRelativeFilename(folder, name) : name);
    const char *colon = strrchr(name, ':');
    if (is_relative && colon && !store_exists(resolved.text))
        snprintf(resolved.text, sizeof resolved.text, "%.*s:%s", (int)(colon - name), name,
                 CPLProjectRelativeFilename(folder, colon + 1));
    return visit(walk, resolved.text, error);
}

static bool visit_sources(Walk *walk, const CPLXMLNode *node, const char *folder, Error *error) {
    static const char *const elements[] = {"SourceFilename", "SourceDataset", NULL};
    for (; node; node = node->psNext) {
        if (node->eType != CXT_Element)
            continue;
        if (!(text_find(node->pszValue, elements) >= 0
                  ? visit_source(walk, node, folder, error)
                  : visit_sources(walk, node->psChild, folder, error)))
            return false;
    }
    return true;
}

static bool add_dataset(Walk *walk, GDALDatasetH dataset, Error *error) {
    char **files = GDALGetFileList(dataset);
    bool ok = true;
    for (char **file = files; ok && file && *file; file++)
        ok = add_file(walk, *file, error);
    CSLDestroy(files);
    if (!ok || !gdal_is_driver(dataset, "VRT"))
        return ok;
    if (walk->depth == MAX_DEPTH)
        return fail(error, "its VRTs refer to each other in a circle");

    char **xml = GDALGetMetadata(dataset, "xml:VRT");
    CPLXMLNode *tree = xml && *xml ? CPLParseXMLString(*xml) : NULL;
    Path folder = path_of(CPLGetPath(GDALGetDescription(dataset)));
    walk->depth++;
    ok = visit_sources(walk, tree, folder.text, error);
    walk->depth--;
    CPLDestroyXMLNode(tree);
    return ok;
}

bool gdal_add_files(Source *source, GDALDatasetH dataset, Error *error) {
    Walk walk = {.source = source};
    bool ok = add_dataset(&walk, dataset, error);
    paths_free(&walk.visited);
    gdal_forget();
    return ok;
}
