// terramorph diff
#include "jobs/diff.h"

#include <inttypes.h>

#include "base/json.h"
#include "base/units.h"
#include "cli/commands.h"

static void print_json(const Terrain *terrain, const DiffResult *result, double threshold_m) {
    const Change *change = &result->change;
    Json json = {.file = stdout};
    json_open(&json, NULL, '{');
    json_number(&json, "samples", (double)change->samples);
    json_number(&json, "loss_m3", change->loss_m3);
    json_number(&json, "gain_m3", change->gain_m3);
    json_number(&json, "net_m3", change->gain_m3 - change->loss_m3);
    json_number(&json, "loss_area_m2", change->loss_area_m2);
    json_number(&json, "gain_area_m2", change->gain_area_m2);
    json_number(&json, "void_area_m2", change->void_area_m2);
    json_number(&json, "area_m2", change->area_m2);
    json_number(&json, "min_m", change->min_m);
    json_number(&json, "max_m", change->max_m);
    json_number(&json, "mean_m", change->mean_m);
    json_number(&json, "median_m", result->medians.median_m);
    json_number(&json, "rmse_m", change->rmse_m);
    json_number(&json, "nmad_m", result->medians.nmad_m);
    json_number(&json, "threshold_m", threshold_m);
    json_bool(&json, "scale_assumed", terrain_scale_is_assumed(terrain));
    json_bool(&json, "sampled", terrain->is_reduced);
    json_close(&json, '}');
    putchar('\n');
}

static void print_title(const Terrain *terrain) {
    char names[MESSAGE_SIZE], line[MESSAGE_SIZE];
    snprintf(names, sizeof names, "%s minus %s", path_name(terrain->facts[1].path),
             path_name(terrain->facts[0].path));
    text_printable(line, sizeof line, names);
    printf("%s\n\n", line);
}

static void print_caveats(const Terrain *terrain) {
    if (terrain_scale_is_assumed(terrain) || terrain->is_reduced)
        putchar('\n');
    if (terrain->is_reduced)
        puts("These figures are from a reduced grid; leave out --max-size to use every sample.");
    if (terrain->cell_is_assumed)
        printf("The cell size is assumed to be %.6g m; give --cell for true areas and volumes.\n",
               terrain->grid.cell_x);
    if (terrain->height_is_assumed)
        printf("Full white is assumed to be %.6g m; give --height for true heights and volumes.\n",
               terrain->facts[terrain->facts[0].is_relative ? 0 : 1].height_m);
}

static void print_table(const Terrain *terrain, const DiffResult *result, double threshold_m) {
    const Change *change = &result->change;
    double net_m3 = change->gain_m3 - change->loss_m3;
    print_title(terrain);
    printf("Loss      %s over %s\n", volume_text(change->loss_m3).text,
           area_text(change->loss_area_m2).text);
    printf("Gain      %s over %s\n", volume_text(change->gain_m3).text,
           area_text(change->gain_area_m2).text);
    printf("Net       %s%s\n", net_m3 > 0 ? "+" : "", volume_text(net_m3).text);
    if (threshold_m > 0)
        printf("Left out  changes of up to %g m\n", threshold_m);
    putchar('\n');
    printf("Compared  %s, in %" PRIu64 " samples\n", area_text(change->area_m2).text,
           change->samples);
    printf("Void      %s\n", area_text(change->void_area_m2).text);
    printf("Change    %s to %s\n", length_text(change->min_m).text,
           length_text(change->max_m).text);
    printf("Mean      %s\n", length_text(change->mean_m).text);
    printf("Median    %s\n", length_text(result->medians.median_m).text);
    printf("RMSE      %s\n", length_text(change->rmse_m).text);
    printf("NMAD      %s\n", length_text(result->medians.nmad_m).text);
    print_caveats(terrain);
}

bool command_diff(const Options *options, Error *error) {
    if (options->maps.count != 2)
        return fail_usage(error, "diff needs two maps: terramorph diff BEFORE AFTER");
    if (options->output && !diff_can_write(options->output))
        return fail_usage(error, "%s: -o must end in .tif or .png", options->output);
    Project *project = command_open(options, error);
    if (!project)
        return false;
    DiffOptions wanted = {
        .threshold_m = options->threshold_m,
        .path = options->output,
        .range_m = {options->view.view.range_m[0], options->view.view.range_m[1]}};
    DiffResult result;
    bool ok = diff_project(project, &wanted, &result, terminal_log(), error);
    notices_report(&terminal_log()->notices);
    if (ok && options->json)
        print_json(&project->terrain, &result, wanted.threshold_m);
    else if (ok)
        print_table(&project->terrain, &result, wanted.threshold_m);
    project_close(project);
    return ok;
}
