#include "terrain/load.h"

#include "base/embedded.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/threads.h"
#include "terrain/loading.h"
#include "terrain/resample.h"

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
    if (!(paths->count ? source_open(source, input->name, &loading->options->raw, error)
                       : source_open_memory(source, embedded_file(input->name), error)))
        return fail_in(error, input->name);
    if (loading->options->flip)
        flip_in_place(source);
    MapFacts *facts = &loading->terrain->facts[map];
    *facts = (MapFacts){.path = text_copy(input->name),
                        .format = source->format,
                        .sample_type = source->sample_type,
                        .cols = source->cols,
                        .rows = source->rows};
    return (facts->path || fail_memory(error)) &&
           paths_add_all(&loading->terrain->files, &source->files, error);
}

static bool choose_colour_code(const Source *source, Units units, ColourCode *code, Error *error) {
    *code = units == UNITS_TERRAIN_RGB
                ? COLOUR_TERRAIN_RGB
                : (units == UNITS_TERRARIUM ? COLOUR_TERRARIUM : COLOUR_LUMA);
    return *code == COLOUR_LUMA || (source->channels == 3 && source->white == 255) ||
           fail(error, "--units %s needs a picture in 8-bit colour, and this is not one",
                units_names[units]);
}

static Lattice common_lattice(const Loading *loading) {
    const Terrain *terrain = loading->terrain;
    Lattice lattice = {terrain->grid.cols, terrain->grid.rows, loading->base, terrain->to_whole};
    lattice.georef.to_map = affine_compose(&loading->base.to_map, &loading->grid_to_base);
    if (loading->options->flip)
        lattice.to_whole = affine_compose(&(Affine){{0, 1}, {1, 0}, {0, -1}}, &terrain->to_whole);
    return lattice;
}

// Reads one map's stored values onto the grid. Maps are read side by side.
static bool read_map(void *context, int map, Error *error) {
    Loading *loading = context;
    Input *input = &loading->inputs[map];
    Terrain *terrain = loading->terrain;
    Lattice lattice = common_lattice(loading);
    Resampler resampler = {0};
    ReadOptions reading = {.nodata = per_map(&loading->options->nodata, map, NAN),
                           .progress = &loading->progress,
                           .progress_share = 1.0 / loading->count};
    float *out = terrain->heights[map] = allocate(grid_samples(&terrain->grid), sizeof *out, error);
    bool ok = out &&
              choose_colour_code(&input->source, units_of(loading->options, map),
                                 &reading.colour_code, error) &&
              resampler_open(&resampler, &input->source, &lattice, error) &&
              resampler_read(&resampler, reading, out, &input->stored, error);
    terrain->facts[map].is_partial = resampler.is_partial;
    resampler_close(&resampler);
    source_release(&input->source);
    return (ok && (input->stored.low <= input->stored.high ||
                   fail(error, "has no valid samples: all are voids"))) ||
           fail_in(error, input->name);
}

static bool read_maps(Loading *loading, Error *error) {
    progress_begin(&loading->progress, "Reading");
    bool ok = parallel_try(loading->count, read_map, loading, error);
    progress_end(&loading->progress);
    return ok;
}

static bool looks_like_nodata(float value) {
    return fabsf(value) > 1e30F || value == -999 || value == -9999 || value == -99999 ||
           value == -999999 || value == -32767 || value == -32768;
}

static void notice_doubts(const Loading *loading, int map) {
    const Input *input = &loading->inputs[map];
    notices_add_all(loading->notices, input->name, &input->source.notices);
    if (input->source.has_colour && units_of(loading->options, map) == UNITS_UNSTATED)
        notices_add(loading->notices, "%s: is in colour, and is read by its brightness; %s",
                    input->name,
                    input->source.white == 255
                        ? "for a web tile give --units terrain-rgb or --units terrarium"
                        : "--units says what that means");
    float suspect = looks_like_nodata(input->stored.low) ? input->stored.low : input->stored.high;
    if (looks_like_nodata(suspect))
        notices_add(loading->notices,
                    "%s: holds %g, which is often a void; if it is one, give --nodata %g",
                    input->name, suspect, suspect);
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
        notices_add(loading->notices,
                    "%s: has relative heights, while %s has absolute ones; match them with "
                    "--height and --offset, or --units",
                    relative, absolute);
    if (!relative && has_height)
        notices_add(loading->notices,
                    "%s: has absolute heights, so --height does nothing; see --units relative and "
                    "--exaggerate",
                    absolute);
}

static bool load(Loading *loading, const Paths *paths, Error *error);

// A crop in world coordinates needs the cell size, which may hang on the heights of the whole map.
static bool find_cell_for_crop(Loading *loading, const Paths *paths, Error *error) {
    if (scale_cell_from_headers(loading))
        return true;
    LoadOptions whole = *loading->options;
    whole.crop[0] = whole.crop[2] = 0;
    if (whole.max_size == 0 &&
        area_of(loading->base_cols, loading->base_rows) > area_of(8192, 8192))
        whole.max_size = 8192;
    Terrain terrain = {0};
    Notices repeated = {0};
    Loading trial = {.options = &whole, .notices = &repeated, .terrain = &terrain};
    bool ok = load(&trial, paths, error);
    loading->cell_m = trial.cell_m;
    terrain_free(&terrain);
    notices_free(&repeated);
    return ok;
}

static bool run_steps(Loading *loading, const Paths *paths, Error *error) {
    for (int map = 0; map < loading->count; map++)
        if (!open_map(loading, paths, map, error))
            return false;
    if (!align_base(loading, error) ||
        (has_crop(loading->options) && !find_cell_for_crop(loading, paths, error)) ||
        !align_grid(loading, error) || !read_maps(loading, error))
        return false;
    for (int map = 0; map < loading->count; map++)
        notice_doubts(loading, map);
    if (!scale_terrain(loading, error))
        return false;
    if (!terrain_settle_voids(loading->terrain, error))
        return fail_in(error, loading->inputs[loading->count - 1].name);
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
    for (int map = 0; map < loading->count; map++)
        source_close(&loading->inputs[map].source);
    free(loading->inputs);
    return ok;
}

bool terrain_load(Terrain *terrain, const Paths *paths, const LoadOptions *options,
                  Notices *notices, Error *error) {
    *terrain = (Terrain){0};
    if (load(&(Loading){.options = options, .notices = notices, .terrain = terrain}, paths, error))
        return true;
    terrain_free(terrain);
    return false;
}
