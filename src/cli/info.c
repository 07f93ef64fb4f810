// terramorph info
#include "base/json.h"
#include "cli/commands.h"

static void print_json(const Terrain *terrain) {
    Json json = {.file = stdout};
    json_open(&json, NULL, '{');
    json_open(&json, "maps", '[');
    for (const MapFacts *map = terrain->facts; map < terrain->facts + terrain->map_count; map++) {
        json_open(&json, NULL, '{');
        json_string(&json, "path", map->path);
        json_number(&json, "cols", map->cols);
        json_number(&json, "rows", map->rows);
        json_number(&json, "min", map->min_m);
        json_number(&json, "max", map->max_m);
        json_number(&json, "voids", (double)map->voids);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_open(&json, "grid", '{');
    json_number(&json, "cols", terrain->grid.cols);
    json_number(&json, "rows", terrain->grid.rows);
    json_number(&json, "cell_x", terrain->grid.cell_x);
    json_number(&json, "cell_z", terrain->grid.cell_z);
    json_number(&json, "floor", terrain->floor_m);
    json_close(&json, '}');
    json_close(&json, '}');
    putchar('\n');
}

static void print_table(const Terrain *terrain) {
    for (const MapFacts *map = terrain->facts; map < terrain->facts + terrain->map_count; map++)
        printf("%s: %s, %d x %d %s, %g to %g m\n", map->path, map->format, map->cols, map->rows,
               map->sample_type, map->min_m, map->max_m);
    const Grid *grid = &terrain->grid;
    printf("Common grid: %d x %d, cells of %g x %g m\n", grid->cols, grid->rows, grid->cell_x,
           grid->cell_z);
}

bool command_info(const Options *options, Error *error) {
    Terrain terrain;
    if (!command_load(options, &terrain, error))
        return false;
    (options->json ? print_json : print_table)(&terrain);
    terrain_free(&terrain);
    return true;
}
