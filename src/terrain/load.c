#include "terrain/load.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/threads.h"
#include "terrain/loading.h"

const char *const extent_names[] = {"overlap", "union", NULL};

static const char *const demo_names[DEMO_MAPS] = {"Heightmap01.bmp", "Heightmap02.bmp"};

// A placed map whose first row is said to be south covers the same ground, the other way up.
static void flip_in_place(Source *source) {
    Affine *to_map = &source->georef.to_map;
    if (source->georef.is_placed && to_map->per_row.y < 0)
        *to_map = (Affine){affine_apply(to_map, (Xy){0, source->rows - 1}),
                           to_map->per_col,
                           {-to_map->per_row.x, -to_map->per_row.y}};
}

static bool open_map(Loading *loading, const Paths *paths, int map, Error *error) {
    Input *input = &loading->inputs[map];
    Source *source = &input->source;
    input->name = paths->count ? paths->items[map] : demo_names[map];
    const LoadOptions *options = loading->options;
    const BandPerMap *bands = &options->bands;
    SourceOptions opening = {.raw = options->raw,
                             .band = bands->values[bands->count > 1 ? map : 0],
                             .is_web_tile = units_meanings[units_of(options, map)].is_web_tile};
    if (!(paths->count ? source_open(source, input->name, &opening, error)
                       : source_open_memory(source, embedded_file(input->name), error)))
        return fail_in(error, input->name);
    if (options->flip)
        flip_in_place(source);
    place_check_crs(input);
    MapFacts *facts = &loading->terrain->facts[map];
    *facts = (MapFacts){.path = text_copy(input->name),
                        .format = source->format,
                        .sample_type = source->sample_type,
                        .cols = source->cols,
                        .rows = source->rows};
    return (facts->path || fail_memory(error)) &&
           paths_add_all(&loading->terrain->files, &source->files, error);
}

static bool read_map(void *context, int map, Error *error) {
    Loading *loading = context;
    Input *input = &loading->inputs[map];
    bool ok = values_read(loading, map, error);
    source_release(&input->source);
    return ok || fail_in(error, input->name);
}

static bool read_maps(Loading *loading, Error *error) {
    progress_begin(loading->progress, "Reading");
    bool ok = parallel_try(loading->count, read_map, loading, error);
    progress_end(loading->progress);
    return ok;
}

static void notice_vertical_datums(const Loading *loading) {
    const Input *first = NULL;
    for (const Input *input = loading->inputs; input < loading->inputs + loading->count; input++) {
        const char *datum = input->source.vertical_datum;
        if (*datum && !first)
            first = input;
        if (*datum && !text_same(datum, first->source.vertical_datum))
            notices_advise(loading->notices, advice(REMEDY_DATUMS),
                           "%s: its heights count from %s, and those of %s from %s", input->name,
                           datum, first->name, first->source.vertical_datum);
    }
}

// Sets the floor, and notices maps whose kinds do not go together.
static void relate_maps(const Loading *loading) {
    Terrain *terrain = loading->terrain;
    const char *relative = NULL, *absolute = NULL;
    bool has_offset = false, has_height = loading->options->height_m.count > 0;
    for (const MapFacts *facts = terrain->facts; facts < terrain->facts + terrain->map_count;
         facts++) {
        *(facts->is_relative ? &relative : &absolute) = facts->path;
        has_offset |= facts->offset_m != 0;
    }
    terrain->floor_m = absolute || has_offset ? terrain->lowest_m : 0;
    terrain->lowest_m = fmin(terrain->lowest_m, terrain->floor_m);
    terrain->top_m = fmax(terrain->top_m, terrain->floor_m);
    terrain->height_is_assumed = relative && !has_height;
    if (relative && absolute)
        notices_advise(loading->notices, advice(REMEDY_MATCH_KINDS),
                       "%s: has relative heights, while %s has absolute ones", relative, absolute);
    if (!relative && has_height)
        notices_advise(loading->notices, advice(REMEDY_HEIGHT_UNUSED), "%s: has absolute heights",
                       absolute);
}

static bool load(Loading *loading, const Paths *paths, Error *error);

// Loads some maps whole, for what only their heights can tell, and keeps just that.
static bool try_load(const Loading *loading, const Paths *paths, int max_size, Xy *cell_m,
                     CrsKind *kind, Error *error) {
    LoadOptions whole = *loading->options;
    whole.crop[0] = whole.crop[2] = 0;
    whole.max_size = max_size;
    Terrain terrain = {0};
    Notices repeated = {0};
    Loading trial = {.options = &whole, .notices = &repeated, .terrain = &terrain};
    bool ok = load(&trial, paths, error);
    *cell_m = trial.cell_m;
    *kind = terrain.georef.crs.kind;
    terrain_free(&terrain);
    notices_free(&repeated);
    return ok;
}

// Whether 238 and -122 are one place hangs on the first map's heights, if no map has a CRS.
static bool find_degrees_early(Loading *loading, const Paths *paths, Error *error) {
    if (!place_hangs_on_degrees(loading))
        return true;
    Paths first = {.items = paths->items, .count = 1};
    Xy cell_m;
    CrsKind kind;
    if (!try_load(loading, &first, 1024, &cell_m, &kind, error))
        return false;
    loading->has_degrees = kind == CRS_GEOGRAPHIC;
    return true;
}

// A crop in world coordinates needs the cell size, which may hang on the heights of the whole map.
static bool find_cell_for_crop(Loading *loading, const Paths *paths, Error *error) {
    bool is_in_world = loading->inputs->source.georef.crs.kind == CRS_NONE;
    if (!has_crop(loading->options) || !is_in_world || scale_cell_from_headers(loading))
        return true;
    int max_size = loading->options->max_size;
    if (max_size == 0 && area_of(loading->base_cols, loading->base_rows) > area_of(8192, 8192))
        max_size = 8192;
    CrsKind kind;
    return try_load(loading, paths, max_size, &loading->cell_m, &kind, error);
}

static bool run_steps(Loading *loading, const Paths *paths, Error *error) {
    for (int map = 0; map < loading->count; map++)
        if (!open_map(loading, paths, map, error))
            return false;
    if (!find_degrees_early(loading, paths, error) || !align_base(loading, error) ||
        !find_cell_for_crop(loading, paths, error) || !align_grid(loading, error) ||
        !read_maps(loading, error) || !scale_terrain(loading, error))
        return false;
    Terrain *terrain = loading->terrain;
    terrain->lowest_m = INFINITY;
    terrain->top_m = -INFINITY;
    for (int map = 0; map < loading->count; map++) {
        Range range = range_of(terrain->held[map], grid_samples(&terrain->grid));
        terrain->lowest_m = fmin(terrain->lowest_m, range.low);
        terrain->top_m = fmax(terrain->top_m, range.high);
    }
    notice_vertical_datums(loading);
    relate_maps(loading);
    return true;
}

static bool load(Loading *loading, const Paths *paths, Error *error) {
    if (paths->count > MAX_MAPS)
        return fail(error, "%s: is past the limit of %d maps", paths->items[MAX_MAPS], MAX_MAPS);
    loading->count = loading->terrain->map_count = paths->count ? paths->count : DEMO_MAPS;
    loading->inputs = allocate((size_t)loading->count, sizeof *loading->inputs, error);
    if (!loading->inputs)
        return false;
    bool ok = run_steps(loading, paths, error);
    // After a failure too, as a guess may have been its cause.
    for (Input *input = loading->inputs; input < loading->inputs + loading->count; input++) {
        notices_add_all(loading->notices, input->name, &input->source.notices);
        source_close(&input->source);
    }
    free(loading->inputs);
    return ok;
}

bool terrain_load(Terrain *terrain, const Paths *paths, const LoadOptions *options, Log *log,
                  Error *error) {
    *terrain = (Terrain){0};
    if (load(&(Loading){.options = options,
                        .notices = &log->notices,
                        .progress = &log->progress,
                        .terrain = terrain},
             paths, error))
        return true;
    terrain_free(terrain);
    return false;
}
