// terramorph info
#include <inttypes.h>

#include "base/json.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/report.h"

static void json_map(Json *json, const Project *project, int index) {
    const MapFacts *map = &project->terrain.facts[index];
    json_open(json, NULL, '{');
    json_string(json, "path", map->path);
    json_string(json, "name", map->name);
    if (*map->date)
        json_string(json, "date", map->date);
    json_string(json, "format", map->format);
    json_string(json, "sample_type", map->sample_type);
    json_number(json, "cols", map->cols);
    json_number(json, "rows", map->rows);
    json_number(json, "min", map->min_m);
    json_number(json, "max", map->max_m);
    if (map->step_m > 0)
        json_number(json, "step", map->step_m);
    json_number(json, "voids", (double)map->voids);
    json_string(json, "unit", map->unit);
    json_bool(json, "relative", map->is_relative);
    json_bool(json, "partial", map->is_partial);
    json_alignment(json, project, index);
    json_close(json, '}');
}

static void json_grid(Json *json, const Terrain *terrain, uint64_t voids) {
    json_open(json, "grid", '{');
    json_number(json, "cols", terrain->grid.cols);
    json_number(json, "rows", terrain->grid.rows);
    json_number(json, "cell_x", terrain->grid.cell_x);
    json_number(json, "cell_z", terrain->grid.cell_z);
    json_number(json, "floor", terrain->floor_m);
    json_number(json, "relief", terrain_relief_m(terrain));
    json_number(json, "voids", (double)voids);
    if (terrain->georef.is_placed) {
        Xy centre = terrain_coordinates(terrain, 0, 0);
        json_string(json, "crs", terrain->georef.crs.name);
        json_number(json, "centre_east", centre.x);
        json_number(json, "centre_north", centre.y);
    }
    json_close(json, '}');
}

static void print_json(const Project *project, uint64_t voids) {
    const Terrain *terrain = &project->terrain;
    Json json = {.file = stdout};
    json_open(&json, NULL, '{');
    json_open(&json, "maps", '[');
    for (int map = 0; map < terrain->map_count; map++)
        json_map(&json, project, map);
    json_close(&json, ']');
    json_grid(&json, terrain, voids);
    json_close(&json, '}');
    putchar('\n');
}

// For text that came from a file or its name, and could hold a terminal's control codes.
static void print_line(const char *label, const char *text) {
    char line[MESSAGE_SIZE];
    text_printable(line, sizeof line, text);
    printf("%s%s\n", label, *line ? line : "none");
}

static void print_map(const MapFacts *map) {
    const char *scope = map->is_partial ? ", in the samples used" : "";
    print_line("", map->path);
    print_line("  Name     ", map->name);
    if (*map->date)
        print_line("  Date     ", map->date);
    printf("  Format   %s\n", map->format);
    printf("  Size     %d x %d, %s\n", map->cols, map->rows, map->sample_type);
    print_line("  Unit     ", map->unit);
    printf("  Heights  %.7g to %.7g m%s\n", map->min_m, map->max_m, scope);
    if (map->step_m > 0)
        printf("  Step     %.4g m\n", map->step_m);
    printf("  Voids    %" PRIu64 "%s\n", (uint64_t)map->voids, scope);
    if (map->cell_m.x > 0)
        printf("  Cell     %.6g x %.6g m\n", map->cell_m.x, map->cell_m.y);
    else
        puts("  Cell     not in the file");
    print_line("  CRS      ", map->crs);
}

static void print_table(const Project *project, uint64_t voids) {
    const Terrain *terrain = &project->terrain;
    for (int map = 0; map < terrain->map_count; map++) {
        print_map(&terrain->facts[map]);
        print_alignment(project, map, "  ", 9);
    }
    const Grid *grid = &terrain->grid;
    printf("Common grid\n  Size     %d x %d\n", grid->cols, grid->rows);
    printf("  Cell     %.6g x %.6g m%s\n", grid->cell_x, grid->cell_z,
           terrain->cell_is_assumed ? ", assumed" : "");
    printf("  Extent   %.7g x %.7g m\n", (grid->cols - 1) * grid->cell_x,
           (grid->rows - 1) * grid->cell_z);
    printf("  Floor    %.7g m\n  Relief   %.7g m\n", terrain->floor_m, terrain_relief_m(terrain));
    printf("  Voids    %" PRIu64 "\n", voids);
    if (terrain->georef.is_placed) {
        Xy centre = terrain_coordinates(terrain, 0, 0);
        print_line("  CRS      ", terrain->georef.crs.name);
        printf("  Centre   %.10g east, %.10g north\n", centre.x, centre.y);
    }
}

static bool describe(const Project *project, bool as_json, Error *error) {
    uint64_t voids;
    if (!terrain_count_voids(&project->terrain, &voids, &terminal_log()->progress, error))
        return false;
    if (as_json)
        print_json(project, voids);
    else
        print_table(project, voids);
    return true;
}

bool command_info(const Options *options, Error *error) {
    Project *project = command_open(options, error);
    if (!project)
        return false;
    bool ok = describe(project, options->json, error);
    project_close(project);
    return ok;
}
