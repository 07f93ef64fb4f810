#include "jobs/diff_outputs.h"

#include "base/csv.h"
#include "formats/geotiff.h"
#include "formats/neighbours.h"
#include "jobs/diff_figures.h"
#include "ui/figures/change_map.h"
#include "ui/figures/series_chart.h"

DiffOutput diff_output_of(const char *path) {
    if (path_is_tiff(path))
        return DIFF_TIFF;
    if (path_has_extension(path, ".png"))
        return DIFF_PNG;
    return path_has_extension(path, ".csv") ? DIFF_CSV : DIFF_OUTPUTS;
}

bool diff_check_outputs(const Project *project, const DiffOptions *options, Notices *notices,
                        Error *error) {
    Outputs trial = {.inputs = &project->files};
    bool ok = true;
    for (DiffOutput kind = 0; ok && kind < DIFF_OUTPUTS; kind++) {
        const char *path = options->paths[kind];
        if (!path)
            continue;
        ok = outputs_open(&trial, path, error) != NULL;
        if (ok && kind == DIFF_TIFF)
            ok = neighbours_check(&trial, path, project->terrain.georef.is_placed, notices, error);
    }
    outputs_discard(&trial);
    return ok;
}

// The map of the change, for a GIS

static bool fill_tiff(void *context, Region region, float *values, Error *error) {
    Comparison *whole = context;
    if (!difference_read(&whole->pair, region, values, error))
        return false;
    return comparison_rank(whole, region, values, error);
}

static bool write_tiff(Comparison *whole, const char *path, Outputs *outputs, Progress *progress,
                       Error *error) {
    const Terrain *terrain = whole->pair.terrain;
    Samples samples = {.cols = terrain->grid.cols,
                       .rows = terrain->grid.rows,
                       .fill = fill_tiff,
                       .context = whole,
                       .progress = progress};
    if (!outputs_open(outputs, path, error))
        return false;
    progress_begin(progress, "Writing");
    bool ok = geotiff_write(outputs, path, &samples, &terrain->georef, error);
    progress_end(progress);
    return ok && comparison_end_pass(whole, error);
}

// The figure

typedef struct {
    Comparison *whole;
    ChangeMap *map;
} MapFilling;

static bool add_to_map(void *context, const DifferenceBlock *block, Error *error) {
    const MapFilling *filling = context;
    if (!change_map_add(filling->map, block, error))
        return false;
    return comparison_rank(filling->whole, block->region, block->d, error);
}

static bool fill_map(MapFilling *filling, Progress *progress, Error *error) {
    DifferenceVisitor visitor = {.stage = "Drawing", .visit = add_to_map, .context = filling};
    if (!difference_visit(&filling->whole->pair, &visitor, progress, error))
        return false;
    if (!comparison_end_pass(filling->whole, error))
        return false;
    return comparison_find_medians(filling->whole, progress, error);
}

static bool draw_map(Comparison *whole, const DiffOptions *options, Picture *picture,
                     Progress *progress, Error *error) {
    ChangeScale fitted = change_scale_fitted(whole->change.typical_m, whole->change.extreme_m);
    FigureOptions figure = {.title = options->title, .size = options->size};
    MapFilling filling = {.whole = whole,
                          .map = change_map_create(whole,
                                                   change_scale_chosen(options->range_m, fitted),
                                                   options->threshold_m, &figure, error)};
    if (!filling.map)
        return false;
    bool ok = fill_map(&filling, progress, error);
    if (ok)
        ok = change_map_draw(filling.map, picture, error);
    change_map_free(filling.map);
    return ok;
}

static bool draw_chart(const DiffResult *result, const DiffOptions *options, Picture *picture,
                       Error *error) {
    Series series = {.terrain = result->whole->pair.terrain,
                     .from_first = result->from_first,
                     .steps = result->steps == result->from_previous ? result->steps : NULL,
                     .threshold_m = options->threshold_m};
    FigureOptions figure = {.title = options->title, .size = options->size};
    return series_chart_draw(&series, &figure, picture, error);
}

static bool write_picture(const Picture *picture, const char *path, Outputs *outputs,
                          Error *error) {
    FILE *file = outputs_open(outputs, path, error);
    if (!file)
        return false;
    if (!png_write(file, picture, error))
        return fail_in(error, path);
    return true;
}

static bool write_figure(DiffResult *result, const DiffOptions *options, Outputs *outputs,
                         Progress *progress, Error *error) {
    Picture picture = {0};
    bool ok = result->count > 1
                  ? draw_chart(result, options, &picture, error)
                  : draw_map(&result->from_first[0], options, &picture, progress, error);
    if (ok)
        ok = write_picture(&picture, options->paths[DIFF_PNG], outputs, error);
    picture_free(&picture);
    return ok;
}

// The table

// `zone` is WHOLE_GRID if there are none.
static void write_row(Csv *csv, const Comparison *step, int zone, bool is_header) {
    const MapFacts *facts = step->pair.terrain->facts;
    const char *before = step->pair.base ? "base" : facts[step->pair.before].name;
    csv_text(csv, is_header ? "before" : before);
    csv_text(csv, is_header ? "after" : facts[step->pair.after].name);
    const char *name = zone == WHOLE_GRID ? "" : step->outlines->items[zone].name;
    csv_text(csv, is_header ? "name" : name);
    Figures figures = diff_figures(step, zone);
    for (int i = 0; i < figures.count; i++)
        if (is_header)
            csv_text(csv, figures.items[i].key);
        else
            csv_number(csv, figures.items[i].value);
    csv_end_row(csv);
}

static bool write_table(const DiffResult *result, const char *path, Outputs *outputs,
                        Error *error) {
    Csv csv = {.file = outputs_open(outputs, path, error)};
    if (!csv.file)
        return false;
    int zones = result->whole->outlines->count;
    int first = zones > 0 ? 0 : WHOLE_GRID;
    write_row(&csv, result->steps, first, true);
    for (int step = 0; step < result->count; step++)
        for (int zone = first; zone < zones; zone++)
            write_row(&csv, &result->steps[step], zone, false);
    return true;
}

bool diff_write_outputs(DiffResult *result, const DiffOptions *options, Outputs *outputs,
                        Progress *progress, Error *error) {
    const char *const *paths = options->paths;
    Comparison *whole = &result->from_first[result->count - 1];
    if (paths[DIFF_TIFF] && !write_tiff(whole, paths[DIFF_TIFF], outputs, progress, error))
        return false;
    if (paths[DIFF_PNG] && !write_figure(result, options, outputs, progress, error))
        return false;
    if (!comparison_find_medians(whole, progress, error))
        return false;
    return !paths[DIFF_CSV] || write_table(result, paths[DIFF_CSV], outputs, error);
}
