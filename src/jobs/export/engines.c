#include "jobs/export/engines.h"

#include <stdarg.h>

#include "jobs/export/bake.h"
#include "terrain/regions.h"

// A size that has less than this share of the cells that were wanted gets a notice, and so do cells
// that an engine will stretch by this share.
static const double MUCH_FEWER = 0.8, MUCH_STRETCH = 0.005;

const Engine engines[] = {
    {.name = "none"},
    {.name = "unreal",
     .title = "Unreal's Landscape mode",
     .endings = (const char *const[]){".png", ".r16", ".raw", NULL},
     .green_is_south = true,
     .fit = unreal_fit,
     .describe = unreal_describe,
     .normal_map = "Compression Settings: Normalmap; sRGB: off; Flip Green Channel: off",
     .data_map = "Compression Settings: Masks; sRGB: off"},
    {.name = "unity",
     .title = "Unity's Import Raw",
     .endings = (const char *const[]){".raw", NULL},
     .raw_starts_south = true,
     .fit = unity_fit,
     .describe = unity_describe,
     .normal_map = "Texture Type: Normal map; Non-Power of 2: None",
     .data_map = "sRGB: off; Alpha Is Transparency: off; Non-Power of 2: None"},
    {.name = "godot",
     .title = "Godot's Terrain3D",
     .endings = (const char *const[]){".exr", ".r16", ".raw", NULL},
     .exr_channel = "R",
     .has_square_cells = true,
     .fit = godot_fit,
     .describe = godot_describe,
     .normal_map = "Compress > Normal Map: Enable; Process > Normal Map Invert Y: off",
     .data_map = "Compress > Mode: Lossless; Process > Fix Alpha Border: off",
     .morphing_model = "Meshes > Generate LODs: off"},
    {0},
};

void steps_add(ImportSteps *steps, const char *label, const char *format, ...) {
    va_list values;
    va_start(values, format);
    steps->lines[steps->count].label = label;
    vsnprintf(steps->lines[steps->count].value, sizeof steps->lines->value, format, values);
    steps->count++;
    va_end(values);
}

static bool is_heightmap_for_other(const ExportOptions *options, const Engine *engine) {
    return options->settings.map == BAKED_NONE &&
           !path_has_any_extension(options->path, engine->endings);
}

// A .raw is most often meant for Unity, which does not say what is wrong with it.
static void notice_unfit_for_unity(const ExportOptions *options, Size size, Size tiles,
                                   Notices *notices) {
    Xy cells = {(size.width - 1.0) / tiles.width, (size.height - 1.0) / tiles.height};
    Size taken = unity_fit(cells, 1);
    if (path_has_extension(options->path, ".raw") &&
        (taken.width - 1 != cells.x || taken.height - 1 != cells.y))
        notices_advise(notices, advice(REMEDY_FOR_UNITY),
                       "%s: will not import into Unity, which takes only squares of 33, 65, 129 "
                       "and so on to 4097",
                       options->path);
}

// Of all the tiles together. Unless a size is given, square cells are as fine as the grid's finer
// side.
static Size fitted_size(const Engine *engine, const Grid *own, Size given, Size tiles) {
    Xy ground_m = {(own->cols - 1) * own->cell_x, (own->rows - 1) * own->cell_z};
    double finer_m = fmin(own->cell_x, own->cell_z);
    Xy cells = {own->cols - 1, own->rows - 1};
    if (given.width > 0)
        cells = (Xy){given.width - 1, given.height - 1};
    else if (engine->has_square_cells)
        cells = (Xy){ground_m.x / finer_m, ground_m.y / finer_m};
    Size tile = engine->fit((Xy){cells.x / tiles.width, cells.y / tiles.height},
                            ground_m.x * tiles.height / (ground_m.y * tiles.width));
    return (Size){(tile.width - 1) * tiles.width + 1, (tile.height - 1) * tiles.height + 1};
}

static void notice_surprises(const ExportOptions *options, const Grid *own, Size size,
                             Notices *notices) {
    const Engine *engine = &engines[options->settings.engine];
    const char *path = options->path;
    Size given = options->settings.size;
    if (is_heightmap_for_other(options, engine))
        notices_advise(notices, advice_about(REMEDY_OTHER_ENDING, "%s", engine->endings[0]),
                       "%s: %s cannot take true heights from this format", path, engine->title);
    if (given.width > 0 && !size_same(size, given))
        notices_add(notices, "%s: is %d x %d, the size nearest to %d x %d that the engine takes",
                    path, size.width, size.height, given.width, given.height);
    if (given.width == 0 &&
        fmin((double)size.width / own->cols, (double)size.height / own->rows) < MUCH_FEWER)
        notices_advise(
            notices, advice(REMEDY_KEEP_DETAIL),
            "%s: is reduced from %d x %d to %d x %d, the nearest size that the engine takes", path,
            own->cols, own->rows, size.width, size.height);
    Grid grid = grid_resized(own, size.width, size.height);
    double stretch = fmax(grid.cell_x / grid.cell_z, grid.cell_z / grid.cell_x) - 1;
    if (engine->has_square_cells && stretch > MUCH_STRETCH)
        notices_advise(notices, advice(REMEDY_LARGER_SIZE),
                       "%s: its shorter side will be %.1f%% out, as the engine's cells are square",
                       path, 100 * stretch);
}

Size engine_raster_size(const ExportOptions *options, const Grid *own, Notices *notices) {
    const ExportSettings *settings = &options->settings;
    const Engine *engine = &engines[settings->engine];
    Size tiles = export_tiles(settings);
    if (engine_is_chosen(engine)) {
        Size size = fitted_size(engine, own, settings->size, tiles);
        notice_surprises(options, own, size, notices);
        return size;
    }
    Size size = settings->size.width > 0 ? settings->size : (Size){own->cols, own->rows};
    notice_unfit_for_unity(options, size, tiles, notices);
    return size;
}

static Delivery delivery_of(const ExportResult *result) {
    const Grid *whole = &result->raster.grid;
    Region tile = region_part(grid_region(whole), result->tiles.width, result->tiles.height, 0);
    return (Delivery){.result = result,
                      .grid = {tile.cols, tile.rows, whole->cell_x, whole->cell_z},
                      .size_m = {(tile.cols - 1) * whole->cell_x, (tile.rows - 1) * whole->cell_z},
                      .corner_m = {grid_x(whole, 0), grid_z(whole, 0)},
                      .has_neighbours = result->tiles.width * result->tiles.height > 1};
}

// NULL for none.
static const char *settings_for(const Engine *engine, const ExportOptions *options,
                                const ExportResult *result) {
    int map = options->settings.map;
    if (result->morphs)
        return engine->morphing_model;
    if (map == BAKED_NONE || baked_maps[map].is_colour)
        return NULL;
    return map == BAKED_NORMAL ? engine->normal_map : engine->data_map;
}

ImportSteps engine_import_steps(const ExportOptions *options, const ExportResult *result) {
    const Engine *engine = &engines[options->settings.engine];
    ImportSteps steps = {0};
    const char *settings = settings_for(engine, options, result);
    bool has_heights = result->kind == EXPORT_LEVELS || result->kind == EXPORT_METRES;
    if (settings) {
        steps_add(&steps, "Import with", "%s", settings);
    } else if (has_heights && engine_is_chosen(engine) &&
               !is_heightmap_for_other(options, engine)) {
        Delivery delivery = delivery_of(result);
        engine->describe(&delivery, &steps);
    }
    return steps;
}
