// terramorph diff
#include "cli/commands.h"
#include "cli/report.h"

static bool choose_base(const Options *options, DiffOptions *wanted, Error *error) {
    if (isnan(options->base_m)) {
        bool is_scene_of_demo = options->scene && options->maps.count == 0;
        if (options->maps.count < 2 && !is_scene_of_demo)
            return fail_usage(error, "diff needs two maps or more, as in terramorph diff BEFORE "
                                     "AFTER; or one map and --base");
        return true;
    }
    if (options->maps.count != 1)
        return fail_usage(error, "--base: measures one map, and %d are given", options->maps.count);
    wanted->base = isinf(options->base_m) ? FROM_TOES : FROM_LEVEL;
    wanted->level_m = options->base_m;
    const SurveyOptions *survey = &options->load.survey;
    if (wanted->base == FROM_TOES && !survey->zones_path && !survey->drawing_path)
        return fail_usage(error,
                          "--base: a toe is fitted to the border of a zone, so give --zones");
    return true;
}

static bool choose_outputs(const Options *options, DiffOptions *wanted, Error *error) {
    for (int i = 0; i < options->outputs.count; i++) {
        const char *path = options->outputs.items[i];
        DiffOutput kind = diff_output_of(path);
        if (kind == DIFF_OUTPUTS)
            return fail_usage(error, "%s: -o must end in .csv, .tif or .png", path);
        wanted->paths[kind] = path;
    }
    return true;
}

static bool measure_and_print(const Project *project, const DiffOptions *wanted, bool as_json,
                              Error *error) {
    DiffResult result;
    bool ok = diff_project(project, wanted, &result, terminal_log(), error);
    notices_report(&terminal_log()->notices);
    if (ok && as_json)
        print_diff_json(project, &result, wanted->threshold_m);
    else if (ok)
        print_diff_table(project, &result, wanted->threshold_m);
    diff_result_free(&result);
    return ok;
}

bool command_diff(const Options *options, Error *error) {
    const View *view = &options->view.view;
    MapPair pair = {.before = view->pair[0] - 1, .after = view->pair[1] - 1};
    DiffOptions wanted = {.threshold_m = options->threshold_m,
                          .since = view->since,
                          .pair = view->pair[0] > 0 ? &pair : NULL,
                          .range_m = {view->range_m[0], view->range_m[1]},
                          .title = view->title,
                          .size = options->figure_size};
    if (!choose_base(options, &wanted, error) || !choose_outputs(options, &wanted, error))
        return false;
    Project *project = command_open(options, error);
    if (!project)
        return false;
    bool ok = measure_and_print(project, &wanted, options->json, error);
    project_close(project);
    return ok;
}
