// Exports heightmaps and baked maps: choose a grid, make a source of pixels on it, and write each
// tile of that.
#include "jobs/export/bake.h"
#include "jobs/export/heights.h"
#include "jobs/export/raster_files.h"

static bool write_tiles(const Export *export, WriteRaster *write, PixelSource pixels,
                        Error *error) {
    for (int index = 0; index < export_tile_count(export); index++) {
        ExportTile tile;
        if (!export_open_tile(export, &export->result->raster.grid, index, &tile, error))
            return false;
        progress_begin(&export->log->progress, "Writing");
        if (!write(export, &tile, pixels, error))
            return false;
    }
    return true;
}

static bool fail_for_no_ground(const Export *export, Error *error) {
    return fail(error, "%s: there is no ground to write: every sample of the pose is void",
                export->options->path);
}

static Advice advice_on_voids(const Export *export) {
    return advice(engine_is_chosen(export->engine) ? REMEDY_VOIDS_FOR_ENGINE : REMEDY_VOIDS_LOST);
}

static void notice_losses(const Export *export, const Heights *heights) {
    const char *path = export->options->path;
    if (heights->voids > 0 && !heights->keeps_voids)
        notices_advise(&export->log->notices, advice_on_voids(export),
                       "%s: cannot hold voids, so %zu are set to the floor", path, heights->voids);
    // With no span given, only the overshoot of an enlargement is.
    if (heights->clipped > 0 && !isnan(export->palette.view->span_m[0]))
        notices_advise(&export->log->notices, advice(REMEDY_WIDER_SPAN),
                       "%s: %zu heights lie beyond black or white, and are cut off there", path,
                       heights->clipped);
}

static bool export_heights(const Export *export, WriteRaster *write, Size size, Error *error) {
    ExportResult *result = export->result;
    Surface surface = surface_at(&export->project->terrain, result->position, 1);
    bool has_floats = result->kind == EXPORT_METRES;
    Heights heights = {.pose = pose_grid_between_corners(surface, size.width, size.height),
                       .keeps_voids = has_floats && !engine_is_chosen(export->engine),
                       .progress = &export->log->progress,
                       .lock = LOCK_INITIALISER};
    result->raster.grid = heights.pose.grid;
    PixelSource pixels = has_floats ? heights_as_metres(&heights)
                                    : heights_as_levels(&heights, export->palette.view->span_m);
    if (!write_tiles(export, write, pixels, error))
        return false;
    if (!heights.has_ground)
        return fail_for_no_ground(export, error);
    result->raster.range = heights.range;
    notice_losses(export, &heights);
    return true;
}

static bool write_baked(const Export *export, WriteRaster *write, Baker *baker, Error *error) {
    const char *path = export->options->path;
    if (!baker_prepare(baker, error))
        return fail_in(error, path);
    if (!write_tiles(export, write, baker_pixels(baker), error))
        return false;
    if (!baker->has_ground)
        return fail_for_no_ground(export, error);
    if (baker->voids > 0 && !baker->marks_voids)
        notices_advise(&export->log->notices, advice_on_voids(export),
                       "%s: cannot hold voids, so %zu are %s", path, (size_t)baker->voids,
                       palette_has_scale(baker->palette) ? "dark grey" : "filled in");
    const Grid *grid = &baker->pose.grid;
    if (baker->map == &baked_maps[BAKED_SKY] &&
        max_int(grid->cols, grid->rows) > SKY_FIELD_CELLS + 1)
        notices_add(&export->log->notices,
                    "%s: its skylines are found on a grid of %d cells a side, and enlarged", path,
                    SKY_FIELD_CELLS);
    return true;
}

static bool export_baked(const Export *export, WriteRaster *write, Size size, Error *error) {
    const BakedMap *map = &baked_maps[export->options->settings.map];
    Baker baker = {.map = map,
                   .palette = &export->palette,
                   .pose = pose_grid_between_corners(baker_surface(map, &export->palette),
                                                     size.width, size.height),
                   .green_is_south = export->engine->green_is_south,
                   .marks_voids = path_is_tiff(export->options->path),
                   .progress = &export->log->progress};
    export->result->raster.grid = baker.pose.grid;
    bool ok = write_baked(export, write, &baker, error);
    baker_free(&baker);
    return ok;
}

static bool export_raster(const Export *export, WriteRaster *write, Error *error) {
    Size size =
        engine_raster_size(export->options, &export->project->terrain.grid, &export->log->notices);
    if (!export_check_tiles(export, &(Grid){.cols = size.width, .rows = size.height}, error))
        return false;
    if (export->result->kind == EXPORT_BAKED)
        return export_baked(export, write, size, error);
    return export_heights(export, write, size, error);
}

bool export_png(const Export *export, Error *error) {
    return export_raster(export, raster_write_png, error);
}

bool export_raw(const Export *export, Error *error) {
    export->result->raster.starts_south = export->engine->raw_starts_south;
    return export_raster(export, raster_write_raw, error);
}

bool export_exr(const Export *export, Error *error) {
    return export_raster(export, raster_write_exr, error);
}

bool export_tif(const Export *export, Error *error) {
    return export_raster(export,
                         export->result->kind == EXPORT_BAKED ? raster_write_picture_tif
                                                              : raster_write_float_tif,
                         error);
}
