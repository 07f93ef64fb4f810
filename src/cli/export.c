// terramorph export
#include "jobs/export/export.h"

#include "cli/commands.h"
#include "jobs/export/bake.h"
#include "jobs/export/engines.h"
#include "options/scene_file.h"
#include "platform/stream.h"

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
    const ExportSettings *settings = &options->export;
    const char *path = options->output;
    if (!path)
        return fail_usage(error, "export needs -o FILE, such as -o terrain.glb");
    if (!export_kind_of(path, BAKED_NONE, kind))
        return fail_for_ending(path, error);
    if (!export_kind_of(path, settings->map, kind))
        return fail_usage(
            error, "%s: --map writes a .png or a .tif; for maps inside a .glb, give --bake", path);
    if (settings->bakes && !path_has_extension(path, ".glb"))
        return fail_usage(error, "%s: --bake is for a .glb; for a picture of its own, give --map",
                          path);
    if (settings->bakes && isnan(options->view.view.position))
        return fail_usage(error, "--bake: pictures do not morph, so choose a pose, as with --at 1");
    if (settings->size.width > 0 && export_is_mesh(*kind) && !settings->bakes)
        return fail_usage(
            error, "--size: is for heightmaps and what is baked; give a mesh --max-triangles");
    if (*kind != EXPORT_PAGE)
        return true;
    if (settings->tiles.width > 0 || settings->engine != 0 || settings->max_triangles > 0 ||
        !isnan(settings->max_error_m))
        return fail_usage(error,
                          "%s: a page takes no --tiles, --for, --max-error or "
                          "--max-triangles; --max-size sets its detail",
                          path);
    if (options->load.widest_hole > 0)
        return fail_usage(error, "--fill-holes: would put made-up ground into a page's volumes");
    return export_check_pages(path, error);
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
    if (result->mesh.picture.width > 0)
        printf("Baked      %d x %d\n", result->mesh.picture.width, result->mesh.picture.height);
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

static void print_tiles(const ExportOptions *options, Size tiles) {
    char first[MESSAGE_SIZE], last[MESSAGE_SIZE];
    text_printable(first, sizeof first, export_tile_path(options, 0, 0).text);
    text_printable(last, sizeof last,
                   export_tile_path(options, tiles.width - 1, tiles.height - 1).text);
    printf("Tiles      %d x %d, from %s to %s\n", tiles.width, tiles.height, first, last);
}

static void print_grid(const ExportResult *result) {
    const Grid *grid = &result->raster.grid;
    Size tiles = result->tiles;
    printf("Size       %d x %d", grid->cols, grid->rows);
    if (tiles.width * tiles.height > 1) {
        bool are_equal =
            (grid->cols - 1) % tiles.width == 0 && (grid->rows - 1) % tiles.height == 0;
        printf(", in tiles of %s%d x %d", are_equal ? "" : "up to ",
               divide_up(grid->cols - 1, tiles.width) + 1,
               divide_up(grid->rows - 1, tiles.height) + 1);
    }
    printf("\nCell       %.9g x %.9g m\n", grid->cell_x, grid->cell_z);
}

static void print_heights(const ExportOptions *options, const ExportResult *result) {
    const Grid *grid = &result->raster.grid;
    double low_m = result->raster.range.low_m, high_m = result->raster.range.high_m;
    if (result->kind == EXPORT_METRES) {
        printf("Heights    %.7g m to %.7g m\n", low_m, high_m);
        printf("Read back  --units m");
    } else {
        printf("Heights    %.9g m at black to %.9g m at white, a range of %.9g m\n", low_m, high_m,
               high_m - low_m);
        printf("Read back  --height %.12g --offset %.12g", high_m - low_m, low_m);
    }
    printf(" --cell %.12g,%.12g", grid->cell_x, grid->cell_z);
    if (export_is_raw(options->path) && options->settings.tiles.width == 0) // tiles may differ
        printf(" --raw %dx%d:u16", grid->cols, grid->rows);
    printf("%s\n", result->raster.starts_south ? " --flip" : "");
}

static void print_channels(const ExportSettings *settings) {
    const BakedMap *map = &baked_maps[settings->map];
    bool is_turned = settings->map == BAKED_NORMAL && engines[settings->engine].green_is_south;
    printf("Map        %s: %s\n", map->name,
           is_turned ? "red is east, green south and blue up" : map->meaning);
}

// In place of a legend.
static void print_scale(const Terrain *terrain, const ExportResult *result) {
    const ModeTraits *mode = &modes[result->mode];
    if (!mode->scale)
        return;
    if (!mode->compares) {
        printf("Colours    from pale for level ground to dark for %d degrees\n", mode->scale_top);
        return;
    }
    ChangeScale scale = result->change_scale;
    printf("Change     ");
    print_stop(terrain, result->pair.after + 1);
    printf(" minus ");
    print_stop(terrain, result->pair.before + 1);
    printf("%s\n", result->morphs && terrain->map_count > 2 ? ", at the first map" : "");
    printf("Colours    from red for a loss of %g m to blue for a gain of %g m, on a %s scale\n",
           scale.loss_m, scale.gain_m, scale.knee_m > 0 ? "nearly logarithmic" : "linear");
}

static void print_page(const ExportResult *result) {
    const Grid *grid = &result->page.grid;
    printf("Maps       %d x %d, with heights rounded by %.2g m at most\n", grid->cols, grid->rows,
           result->page.rounding_m);
    printf("File       %.1f MB\n", result->page.bytes / 1e6);
}

static void print_import_steps(const ExportOptions *options, const ExportResult *result) {
    ImportSteps steps = engine_import_steps(options, result);
    int width = 0;
    for (int i = 0; i < steps.count; i++)
        width = max_int(width, (int)strlen(steps.lines[i].label));
    for (int i = 0; i < steps.count; i++)
        printf("%s%-*s  %s\n", i == 0 ? "\n" : "", width, steps.lines[i].label,
               steps.lines[i].value);
}

static void print_summary(const Terrain *terrain, const ExportOptions *options,
                          const ExportResult *result) {
    if (result->kind == EXPORT_PAGE) {
        print_page(result);
        return;
    }
    if (!result->morphs)
        print_pose(terrain, result->position);
    if (options->settings.tiles.width > 0)
        print_tiles(options, result->tiles);
    if (export_is_mesh(result->kind))
        print_mesh(terrain, result);
    else
        print_grid(result);
    if (result->kind == EXPORT_PRINT)
        print_solid(result, options->view->view.exaggeration);
    else if (result->kind == EXPORT_BAKED)
        print_channels(&options->settings);
    else if (result->kind != EXPORT_MODEL)
        print_heights(options, result);
    print_scale(terrain, result);
    print_import_steps(options, result);
}

// The view as the text of a scene. Its files are in the page by other means.
static bool write_scene(Capture *scene, const Options *options, Error *error) {
    Options view_only = options_defaults();
    view_only.view = options->view;
    view_only.view.materials = (MaterialFiles){0};
    if (!capture_begin(scene, error))
        return false;
    scene_file_write(scene->stream, &view_only);
    return capture_end(scene, error);
}

static Project *open_for(ExportKind kind, const Options *options, Error *error) {
    Options to_open = *options;
    if (kind == EXPORT_PAGE) // which is measured whole, and reduced after that
        to_open.load.max_size = 0;
    else if (kind != EXPORT_MODEL)
        to_open.view.materials.textures = (Paths){0};
    Project *project = command_open(&to_open, error);
    if (!project && kind == EXPORT_PAGE && error->advice.remedy == REMEDY_REDUCE)
        error->advice = advice(REMEDY_CROP);
    return project;
}

static bool export_and_print(const Project *project, const Options *options, const char *scene,
                             Error *error) {
    ExportOptions wanted = {.path = options->output,
                            .view = &options->view,
                            .settings = options->export,
                            .page = {.most_side = options->load.max_size, .scene = scene}};
    ExportResult result;
    bool ok = export_project(project, &wanted, &result, terminal_log(), error);
    notices_report(&terminal_log()->notices);
    if (ok)
        print_summary(&project->terrain, &wanted, &result);
    return ok;
}

bool command_export(const Options *options, Error *error) {
    ExportKind kind;
    if (!check_usage(options, &kind, error))
        return false;
    if (options->scene && path_has_extension(options->output, ".glb") &&
        !isnan(options->view.view.position))
        report(
            "with --at the .glb is one pose; for one that morphs, take --at out of the scene too");
    Project *project = open_for(kind, options, error);
    if (!project)
        return false;
    Capture scene = {0};
    bool ok = kind != EXPORT_PAGE || write_scene(&scene, options, error);
    if (ok)
        ok = export_and_print(project, options, scene.data, error);
    capture_free(&scene);
    project_close(project);
    return ok;
}
