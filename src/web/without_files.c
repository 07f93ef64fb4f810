// A page offers nothing that leads here. These keep the readers and writers of files out of it.
#include "formats/geojson.h"
#include "jobs/project_load.h"
#include "jobs/still.h"

bool project_load(Project *project, const Request *request, Log *log, Error *error) {
    (void)project, (void)request, (void)log;
    return fail(error, "a page opens no files");
}

bool still_write(const Painter *painter, const View *view, const char *path, Outputs *outputs,
                 Error *error) {
    (void)painter, (void)view, (void)outputs;
    return fail(error, "%s: a page saves no files", path);
}

bool geojson_write(FILE *file, const Outlines *outlines, const Crs *crs, Xy map_size_m,
                   Error *error) {
    (void)file, (void)outlines, (void)crs, (void)map_size_m;
    return fail(error, "a page saves no files");
}
