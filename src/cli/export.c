// terramorph export
#include "jobs/export.h"

#include "cli/commands.h"

static bool fail_for_ending(const char *path, Error *error) {
    char endings[MESSAGE_SIZE / 4] = "";
    for (int i = 0; export_extension(i); i++) {
        if (i > 0)
            text_append(endings, sizeof endings, "%s", export_extension(i + 1) ? ", " : " or ");
        text_append(endings, sizeof endings, "%s", export_extension(i));
    }
    return fail_usage(error, "%s: -o must end in %s", path, endings);
}

static bool check_usage(const Options *options, ExportKind *kind, Error *error) {
    if (!options->output)
        return fail_usage(error, "export needs -o FILE, such as -o terrain.glb");
    if (!export_kind_of(options->output, kind))
        return fail_for_ending(options->output, error);
    if (options->heightmap_size.width > 0 && export_is_mesh(*kind))
        return fail_usage(error, "--size: is for heightmaps; give a mesh --max-triangles");
    return true;
}

// What stands at a whole position of the timeline.
static void print_stop(const Terrain *terrain, int stop) {
    char name[MESSAGE_SIZE] = "the flat plane";
    if (stop >= 1 && stop <= terrain->map_count)
        text_printable(name, sizeof name, terrain->facts[stop - 1].name);
    fputs(name, stdout);
}

static void print_pose(const Terrain *terrain, double position) {
    int stop = (int)position;
    printf("Pose       ");
    print_stop(terrain, stop);
    if (position > stop) {
        printf(", %g%% of the way to ", 100 * (position - stop));
        print_stop(terrain, stop + 1);
    }
    printf("\n");
}

static void print_mesh(const Terrain *terrain, const ExportResult *result) {
    printf("Triangles  %zu\n", result->mesh.triangles);
    printf("Vertices   %zu\n", result->mesh.vertices);
    printf("Error      %.6g m at most\n", result->mesh.error_m);
    if (terrain_scale_is_assumed(terrain))
        printf("Assumed    the scale; set it with --cell and --height\n");
}

static void print_solid(const ExportResult *result, double exaggeration) {
    Vec3 size = result->print.size_mm;
    printf("Size       %.1f x %.1f x %.1f mm\n", size.x, size.y, size.z);
    printf("Scale      1:%.7g", 1000 / result->print.mm_per_m);
    if (exaggeration != 1)
        printf(", with heights times %g", exaggeration);
    printf("\n");
}

static void print_heightmap(const ExportResult *result, ExportKind kind) {
    const Grid *grid = &result->heightmap.grid;
    double low_m = result->heightmap.range.low_m, high_m = result->heightmap.range.high_m;
    printf("Size       %d x %d\n", grid->cols, grid->rows);
    printf("Cell       %.9g x %.9g m\n", grid->cell_x, grid->cell_z);
    if (kind == EXPORT_METRES) {
        printf("Heights    %.7g m to %.7g m\n", low_m, high_m);
        printf("Read back  --units m");
    } else {
        printf("Heights    %.9g m at black to %.9g m at white, a range of %.9g m\n", low_m, high_m,
               high_m - low_m);
        printf("Read back  --height %.12g --offset %.12g", high_m - low_m, low_m);
    }
    printf(" --cell %.12g,%.12g", grid->cell_x, grid->cell_z);
    if (kind == EXPORT_RAW_LEVELS)
        printf(" --raw %dx%d:u16", grid->cols, grid->rows);
    printf("\n");
}

static void print_summary(const Terrain *terrain, const Options *options, ExportKind kind,
                          const ExportResult *result) {
    if (!result->morphs)
        print_pose(terrain, result->position);
    if (export_is_mesh(kind))
        print_mesh(terrain, result);
    else
        print_heightmap(result, kind);
    if (kind == EXPORT_PRINT)
        print_solid(result, options->view.view.exaggeration);
}

bool command_export(const Options *options, Error *error) {
    ExportKind kind;
    if (!check_usage(options, &kind, error))
        return false;
    if (options->scene && path_has_extension(options->output, ".glb") &&
        !isnan(options->view.view.position))
        report(
            "with --at the .glb is one pose; for one that morphs, take --at out of the scene too");
    Options to_open = *options;
    if (!export_takes_texture(kind))
        to_open.view.materials.textures = (Paths){0};
    Project *project = command_open(&to_open, error);
    if (!project)
        return false;
    ExportOptions wanted = {.path = options->output,
                            .view = &options->view,
                            .size = options->heightmap_size,
                            .max_error_m = options->mesh.max_error_m,
                            .max_triangles = (size_t)options->mesh.max_triangles,
                            .print_width_mm = options->mesh.print_width_mm,
                            .print_base_mm = options->mesh.print_base_mm};
    ExportResult result;
    bool ok = export_project(project, &wanted, &result, terminal_log(), error);
    notices_report(&terminal_log()->notices);
    if (ok)
        print_summary(&project->terrain, options, kind, &result);
    project_close(project);
    return ok;
}
