// terramorph diff
#include "base/json.h"
#include "base/memory.h"
#include "base/paths.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/commands.h"
#include "formats/geotiff.h"
#include "formats/neighbours.h"
#include "platform/output.h"
#include "terrain/whole.h"
#include "ui/change_map.h"

// Past this share of the area, voids are worth a notice.
static const double MANY_VOIDS = 0.1;

typedef struct {
    Change change;
    double median_m, nmad_m, threshold_m;
} Report;

static void print_json(const Report *report, const Terrain *terrain) {
    const Change *c = &report->change;
    const struct {
        const char *key;
        double value;
    } fields[] = {{"samples", (double)c->samples},
                  {"loss_m3", c->loss_m3},
                  {"gain_m3", c->gain_m3},
                  {"net_m3", c->gain_m3 - c->loss_m3},
                  {"loss_area_m2", c->loss_area_m2},
                  {"gain_area_m2", c->gain_area_m2},
                  {"void_area_m2", c->void_area_m2},
                  {"area_m2", c->area_m2},
                  {"min_m", c->min_m},
                  {"max_m", c->max_m},
                  {"mean_m", c->mean_m},
                  {"median_m", report->median_m},
                  {"rmse_m", c->rmse_m},
                  {"nmad_m", report->nmad_m},
                  {"threshold_m", report->threshold_m}};
    Json json = {.file = stdout};
    json_open(&json, NULL, '{');
    for (int i = 0; i < COUNT_OF(fields); i++)
        json_number(&json, fields[i].key, fields[i].value);
    json_bool(&json, "scale_assumed", terrain_scale_is_assumed(terrain));
    json_bool(&json, "sampled", terrain->is_reduced);
    json_close(&json, '}');
    putchar('\n');
}

static void print_table(const Report *report, const Terrain *terrain) {
    const Change *c = &report->change;
    char names[MESSAGE_SIZE], line[MESSAGE_SIZE];
    snprintf(names, sizeof names, "%s minus %s", path_name(terrain->facts[1].path),
             path_name(terrain->facts[0].path));
    text_printable(line, sizeof line, names);
    printf("%s\n\n", line);
    printf("Loss      %s over %s\n", volume_text(c->loss_m3).text, area_text(c->loss_area_m2).text);
    printf("Gain      %s over %s\n", volume_text(c->gain_m3).text, area_text(c->gain_area_m2).text);
    printf("Net       %s%s\n", c->gain_m3 > c->loss_m3 ? "+" : "",
           volume_text(c->gain_m3 - c->loss_m3).text);
    if (report->threshold_m > 0)
        printf("Left out  changes of up to %g m\n", report->threshold_m);
    printf("\nCompared  %s, in %zu samples\n", area_text(c->area_m2).text, c->samples);
    printf("Void      %s\n", area_text(c->void_area_m2).text);
    printf("Change    %s to %s\n", length_text(c->min_m).text, length_text(c->max_m).text);
    printf("Mean      %s\nMedian    %s\n", length_text(c->mean_m).text,
           length_text(report->median_m).text);
    printf("RMSE      %s\nNMAD      %s\n", length_text(c->rmse_m).text,
           length_text(report->nmad_m).text);
    if (terrain_scale_is_assumed(terrain) || terrain->is_reduced)
        putchar('\n');
    if (terrain->is_reduced)
        puts("These figures are from a sample of the maps; leave out --max-size for true ones.");
    if (terrain->cell_is_assumed)
        printf("The cell size is assumed to be %.6g m; give --cell for true areas and volumes.\n",
               terrain->grid.cell_x);
    if (terrain->height_is_assumed)
        printf("Full white is assumed to be %.6g m; give --height for true heights and volumes.\n",
               terrain->facts[terrain->facts[0].is_relative ? 0 : 1].height_m);
}

static void notice_doubts(const Report *report, const Terrain *terrain) {
    const Change *c = &report->change;
    Notices notices = {0};
    if (terrain->is_reduced)
        notices_add(&notices,
                    "--max-size: the volumes are from a sample of %d x %d points, which can miss a "
                    "narrow change or multiply it; to measure, leave it out, and use --crop if "
                    "the maps are too large",
                    terrain->grid.cols, terrain->grid.rows);
    double void_share = c->void_area_m2 / (c->void_area_m2 + c->area_m2);
    if (void_share > MANY_VOIDS)
        notices_add(&notices, "voids hide %.0f%% of the area, and any change there is not counted",
                    100 * void_share);
    // Most ground is stable in most surveys, so a shift of half the scatter is suspect.
    if (fabs(report->median_m) > report->nmad_m / 2 &&
        fabs(report->median_m) > 1e-5 * terrain_relief_m(terrain))
        notices_add(&notices,
                    "the median change is %s; if most of this ground stayed put, that is a "
                    "difference of datum, which --offset %.7g,%.7g removes, but if not, that would "
                    "erase real change",
                    length_text(report->median_m).text, terrain->facts[0].offset_m,
                    terrain->facts[1].offset_m - report->median_m);
    notices_report(&notices);
}

static bool fill_difference(void *context, Region region, float *values, Error *error) {
    (void)error;
    int row = region.row;
    const Terrain *terrain = context;
    size_t at = index_of(0, row, terrain->grid.cols);
    for (int col = 0; col < terrain->grid.cols; col++, at++)
        values[col] = terrain_is_void(terrain, col, row)
                          ? NAN
                          : terrain->heights[1][at] - terrain->heights[0][at];
    return true;
}

static bool write_output(const Options *options, const Terrain *terrain, Change change,
                         Error *error) {
    Outputs outputs = {.inputs = &terrain->files};
    Picture picture = {0};
    Samples rows = {terrain->grid.cols, terrain->grid.rows, fill_difference, (void *)terrain, NULL};
    change.range_m = options->view.view.range_m > 0 ? options->view.view.range_m : change.range_m;
    FILE *file = outputs_open(&outputs, options->output, error);
    bool ok = file != NULL;
    Notices notices = {0};
    if (ok && path_is_tiff(options->output))
        ok = neighbours_check(&outputs, options->output, terrain->georef.is_placed, &notices,
                              error) &&
             geotiff_write(&outputs, options->output, &rows, &terrain->georef, error);
    else if (ok)
        ok = (change_map_draw(terrain, &change, options->threshold_m, &picture, error) &&
              png_write(file, &picture, error)) ||
             fail_in(error, options->output);
    ok = ok && outputs_commit(&outputs, error);
    notices_report(&notices);
    picture_free(&picture);
    outputs_discard(&outputs);
    return ok;
}

bool command_diff(const Options *options, Error *error) {
    if (options->maps.count != 2)
        return fail_usage(error, "diff needs two maps: terramorph diff BEFORE AFTER");
    if (options->output && !path_is_tiff(options->output) &&
        !path_has_extension(options->output, ".png"))
        return fail_usage(error, "%s: -o must end in .tif or .png", options->output);
    Project *project = command_open(options, error);
    if (!project)
        return false;
    const Terrain *terrain = &project->terrain;
    Report report = {.threshold_m = options->threshold_m};
    bool ok = change_measure(&report.change, terrain, 0, report.threshold_m, error) &&
              change_medians(terrain, 0, &report.median_m, &report.nmad_m, error) &&
              (!options->output || write_output(options, terrain, report.change, error));
    if (ok) {
        notice_doubts(&report, terrain);
        (options->json ? print_json : print_table)(&report, terrain);
    }
    project_close(project);
    return ok;
}
