// Loading goes: open the headers, choose the grid, scan the values, decide the scale. Then a small
// terrain has its samples in memory, and a large one keeps its files open to read them on demand.
#include "terrain/load.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/system.h"
#include "terrain/labels.h"
#include "terrain/loader.h"
#include "terrain/median.h"
#include "terrain/open_maps.h"

enum {
    HOLD_BYTES = 160 << 20, // two maps of 4097 x 4097
    CACHE_BYTES = 64 << 20,
    PREVIEW_SIDE = 1024,
    QUICKLY_DECODED = 20000000 // samples, of a format that is read whole
};

const char *const extent_names[] = {"overlap", "union", NULL};

const char *const demo_names[DEMO_MAPS] = {"Heightmap01.bmp", "Heightmap02.bmp"};

// A placed map whose first row is said to be south covers the same ground, the other way up.
static void flip_in_place(Source *source) {
    Affine *to_map = &source->georef.to_map;
    if (!source->georef.is_placed || to_map->per_row.y >= 0)
        return;
    to_map->origin = affine_apply(to_map, (Xy){0, source->rows - 1});
    to_map->per_row = (Xy){-to_map->per_row.x, -to_map->per_row.y};
}

static bool open_source(Input *input, const LoadOptions *options, int map, bool is_demo,
                        Error *error) {
    if (is_demo)
        return source_open_memory(&input->source, embedded_file(input->name), error);
    const BandPerMap *bands = &options->bands;
    SourceOptions opening = {.raw = options->raw,
                             .band = bands->values[bands->count > 1 ? map : 0],
                             .is_web_tile = units_meanings[units_of(options, map)].is_web_tile};
    return source_open(&input->source, input->name, &opening, error);
}

static bool label_maps(const Loader *loader, const Paths *paths, Error *error) {
    for (int map = 0; map < loader->count; map++) {
        MapFacts *facts = &loader->terrain->facts[map];
        facts->path = text_copy(paths->count > 0 ? paths->items[map] : demo_names[map]);
        if (!facts->path)
            return fail_memory(error);
    }
    return labels_settle(loader->terrain, loader->options, error);
}

static bool open_map(Loader *loader, const Paths *paths, int map, Error *error) {
    const LoadOptions *options = loader->options;
    Input *input = &loader->inputs[map];
    MapFacts *facts = &loader->terrain->facts[map];
    bool is_demo = paths->count == 0;
    input->name = facts->path;
    input->is_change = units_meanings[units_of(options, map)].is_change;
    facts->is_change = input->is_change;
    if (input->is_change && map == 0)
        return fail_usage_advising(error, advice(REMEDY_FIRST_IS_CHANGE),
                                   "%s: is the first map, so it cannot be a change to another",
                                   input->name);
    if (!open_source(input, options, map, is_demo, error))
        return fail_in(error, input->name);

    Source *source = &input->source;
    if (options->flip)
        flip_in_place(source);
    place_check_crs(source);
    facts->format = source->format;
    facts->sample_type = source->sample_type;
    facts->cols = source->cols;
    facts->rows = source->rows;
    return paths_add_all(&loader->terrain->files, &source->files, error);
}

// As a rule the headers give the grid, and the grid says what to read. But with no CRS it can take
// the heights to tell that 238 and -122 are one longitude, or how many cells a box in metres holds.
static bool grid_depends_on_heights(const Loader *loader) {
    if (place_depends_on_degrees(loader))
        return true;
    return crop_is_in_world(loader) && cell_depends_on_heights(loader);
}

static bool choose_grid(Loader *loader, Error *error) {
    if (!lattice_choose(loader, error))
        return false;
    Xy cell_m = {0};
    if (crop_is_in_world(loader))
        cell_m = cell_of_lattice(loader, loader->lattice);
    return crop_grid(loader, cell_m, error);
}

static bool fits_in_memory(const Loader *loader) {
    size_t samples = grid_samples(&loader->terrain->grid) * (size_t)loader->count;
    return samples <= loader->hold_bytes / sizeof(float);
}

// A preview is no quicker if it has to decode a large file whole, or is nearly as fine.
static bool preview_saves_time(const Loader *loader) {
    for (int map = 0; map < loader->count; map++) {
        const Source *source = &loader->inputs[map].source;
        if (!source->reads_in_parts && area_of(source->cols, source->rows) > QUICKLY_DECODED)
            return false;
    }
    const Grid *grid = &loader->terrain->grid;
    return max_int(grid->cols, grid->rows) > 2 * PREVIEW_SIDE;
}

static bool keep_files_open(Loader *loader, const Range *on_grid, Error *error) {
    Terrain *terrain = loader->terrain;
    size_t cache_bytes = loader->hold_bytes < CACHE_BYTES ? loader->hold_bytes : CACHE_BYTES;
    terrain->open_maps = open_maps_create(loader->inputs, on_grid, loader->count,
                                          grid_region(&terrain->grid), cache_bytes, error);
    return terrain->open_maps != NULL;
}

static bool run_steps(Loader *loader, const Paths *paths, Error *error) {
    if (!label_maps(loader, paths, error))
        return false;
    for (int map = 0; map < loader->count; map++)
        if (!open_map(loader, paths, map, error))
            return false;

    bool scans_early = grid_depends_on_heights(loader);
    if (scans_early) {
        if (!values_scan_early(loader, error) || !scale_absolute(loader, error))
            return false;
    }
    if (!choose_grid(loader, error))
        return false;
    bool holds = fits_in_memory(loader);
    if (!holds && loader->options->wants_preview && preview_saves_time(loader)) {
        int fitting = (int)sqrt((double)HOLD_BYTES / sizeof(float) / loader->count);
        crop_to_preview(loader, min_int(PREVIEW_SIDE, fitting));
        holds = true;
    }

    if (!values_read(loader, crop_raster(loader), holds, error))
        return false;
    if (!scans_early && !scale_absolute(loader, error))
        return false;
    double longer_side_m;
    if (!cell_settle(loader, crop_raster(loader), &longer_side_m, error))
        return false;
    scale_relative(loader, longer_side_m);
    place_notice_vertical_datums(loader);
    Range on_grid[MAX_MAPS];
    if (!bounds_settle(loader, on_grid, error))
        return false;
    if (!holds && !keep_files_open(loader, on_grid, error))
        return false;
    loader->terrain->median_ground_m = NAN;
    return loader->options->skips_median || median_ground_estimate(loader->terrain, error);
}

// Under a limit on memory, most of it is left for what is done with the maps.
static size_t hold_bytes_of(const LoadOptions *options) {
    if (options->memory_bytes > 0)
        return options->memory_bytes;
    return (size_t)fmin(HOLD_BYTES, system_available_memory() / 4);
}

bool terrain_load(Terrain *terrain, const Paths *paths, const LoadOptions *options, Log *log,
                  Error *error) {
    *terrain = (Terrain){0};
    if (paths->count > MAX_MAPS)
        return fail(error, "%s: is past the limit of %d maps", paths->items[MAX_MAPS], MAX_MAPS);
    int count = paths->count > 0 ? paths->count : DEMO_MAPS;
    Input *inputs = allocate((size_t)count, sizeof *inputs, error);
    if (!inputs)
        return false;
    terrain->map_count = count;
    Loader loader = {.options = options,
                     .notices = &log->notices,
                     .progress = &log->progress,
                     .terrain = terrain,
                     .inputs = inputs,
                     .count = count,
                     .hold_bytes = hold_bytes_of(options)};
    bool ok = run_steps(&loader, paths, error);

    // After a failure too, as a guess may have been its cause.
    for (int map = 0; map < count; map++)
        notices_add_all(&log->notices, inputs[map].name, &inputs[map].source.notices);
    if (!terrain->open_maps) {
        for (int map = 0; map < count; map++)
            input_close(&inputs[map]);
        free(inputs);
    }
    if (!ok)
        terrain_free(terrain);
    return ok;
}
