// The files of a set of tiles.
#include "formats/neighbours.h"
#include "jobs/export/work.h"
#include "terrain/regions.h"

Path export_tile_path(const ExportOptions *options, int x, int y) {
    if (options->settings.tiles.width == 0)
        return path_of(options->path);
    Path path = path_with_extension(options->path, "");
    text_append(path.text, sizeof path.text, "_x%d_y%d%s", x, y, path_extension(options->path));
    return path;
}

bool export_check_tiles(const Export *export, const Grid *grid, Error *error) {
    Size tiles = export->result->tiles;
    if (tiles.width < grid->cols && tiles.height < grid->rows)
        return true;
    return fail_usage_advising(
        error, advice(REMEDY_TILES_TOO_SMALL), "%s: %d x %d cells cannot be cut into %d x %d tiles",
        export->options->path, grid->cols - 1, grid->rows - 1, tiles.width, tiles.height);
}

bool export_open_tile(const Export *export, const Grid *grid, int index, ExportTile *tile,
                      Error *error) {
    Size tiles = export->result->tiles;
    tile->region = region_part(grid_region(grid), tiles.width, tiles.height, index);
    tile->path = export_tile_path(export->options, index % tiles.width, index / tiles.width);
    const char *path = tile->path.text;
    tile->file = outputs_open(export->outputs, path, error);
    if (!tile->file)
        return false;
    bool is_placed = path_is_tiff(path) && export->project->terrain.georef.is_placed;
    return neighbours_check(export->outputs, path, is_placed, &export->log->notices, error);
}

// Whether there is one at a place, and if so says it.
static bool notice_leftover(const Export *export, int x, int y) {
    Path path = export_tile_path(export->options, x, y);
    if (!file_exists(path.text))
        return false;
    notices_add(
        &export->log->notices,
        "%s: is left over from a larger set, as are any tiles beyond it; remove them before "
        "you import this one",
        path.text);
    return true;
}

void export_notice_leftover_tiles(const Export *export) {
    Size tiles = export->options->settings.tiles;
    if (tiles.width == 0)
        return;
    for (int y = 0; y <= tiles.height; y++)
        for (int x = y < tiles.height ? tiles.width : 0; x <= tiles.width; x++)
            if (notice_leftover(export, x, y))
                return;
}
