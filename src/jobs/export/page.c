// One HTML file: the viewer as WebAssembly, a sealed copy of the project, and a still for wherever
// those do not run.
#include "base/embedded.h"
#include "jobs/export/page_html.h"
#include "jobs/export/page_still.h"
#include "jobs/export/work.h"
#include "jobs/parcel/parcel.h"
#include "scene/misfits.h"

bool export_check_pages(const char *path, Error *error) {
    if (embedded_page_file("viewer.js").data)
        return true;
    return fail(error, "%s: this build has no viewer for pages; install emscripten, and rebuild",
                path);
}

// The longer side of the finest grid on which the maps have no more than so many samples in all.
static int side_within(const Terrain *terrain, size_t most_samples) {
    const Grid *whole = &terrain->grid;
    int side = max_int(whole->cols, whole->rows);
    for (;; side--) {
        Grid grid = grid_shrunk_to(side, whole->cols, whole->rows);
        if (grid_samples(&grid) * (size_t)terrain->map_count <= most_samples)
            return side;
    }
}

static bool choose_side(const Export *export, int *side, Error *error) {
    const Terrain *terrain = &export->project->terrain;
    const Grid *whole = &terrain->grid;
    const char *path = export->options->path;
    int wanted = export->options->page.most_side;
    int longer = max_int(whole->cols, whole->rows);
    int most = side_within(terrain, MOST_PARCEL_SAMPLES);
    *side = wanted > 0 ? min_int(wanted, longer) : side_within(terrain, PARCEL_SAMPLES);
    if (*side > most)
        return fail_advising(error, advice_about(REMEDY_REDUCE, "%d", most),
                             "%s: would hold more samples than a browser can", path);
    Grid grid = grid_shrunk_to(*side, whole->cols, whole->rows);
    if (wanted == 0 && *side < longer)
        notices_advise(&export->log->notices, advice_about(REMEDY_FINER_PAGE, "%d", most),
                       "%s: its maps are reduced from %d x %d to %d x %d, to keep it small, but "
                       "its volumes are those of the full maps",
                       path, whole->cols, whole->rows, grid.cols, grid.rows);
    return true;
}

static bool write_page(const Export *export, Project *sealed, PageParts *parts, Error *error) {
    const ExportOptions *options = export->options;
    ExportResult *result = export->result;
    if (!capture_begin(&parts->parcel, error) ||
        !parcel_write(parts->parcel.stream, sealed, &result->page.rounding_m, error) ||
        !capture_end(&parts->parcel, error))
        return false;
    if (!project_prepare(sealed, export->log, error))
        return false;
    misfits_tell(&sealed->scenery, &options->view->view, &export->log->notices);
    if (!capture_begin(&parts->still, error) ||
        !page_still_write(parts->still.stream, export, sealed, error) ||
        !capture_end(&parts->still, error))
        return false;
    FILE *file = outputs_open(export->outputs, options->path, error);
    if (!file)
        return false;
    page_html_write(file, parts);
    fflush(file);
    result->morphs = true;
    result->page.grid = sealed->terrain.grid;
    result->page.bytes = outputs_size(export->outputs);
    return true;
}

bool export_html(const Export *export, Error *error) {
    const ExportOptions *options = export->options;
    int side;
    if (!export_check_pages(options->path, error) || !choose_side(export, &side, error))
        return false;
    const View *view = &options->view->view;
    Project *sealed = project_seal(export->project, view, side, export->log, error);
    if (!sealed)
        return false;
    PageParts parts = {.project = sealed, .title = view->title, .scene = options->page.scene};
    bool ok = write_page(export, sealed, &parts, error);
    capture_free(&parts.parcel);
    capture_free(&parts.still);
    project_close(sealed);
    return ok;
}
