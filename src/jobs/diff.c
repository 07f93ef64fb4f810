// Each pair takes two passes. The first gives the sums and the error bars, and narrows down the
// medians; the second makes those exact, and a map of the change is made from the same reads.
#include "jobs/diff.h"

#include "jobs/diff_advice.h"
#include "jobs/diff_outputs.h"

typedef struct {
    const Project *project;
    const DiffOptions *options;
    DiffResult *result;
    Log *log;
} Diff;

static bool measure(const Diff *diff, Comparison *comparison, Pair pair, Error *error) {
    ComparisonOptions options = project_comparing(diff->project);
    options.threshold_m = diff->options->threshold_m;
    return comparison_measure(comparison, &pair, &options, &diff->log->progress, error);
}

static bool measure_from_base(const Diff *diff, Error *error) {
    const Project *project = diff->project;
    DiffResult *result = diff->result;
    result->base = (Base){.level_m = diff->options->level_m};
    if (diff->options->base == FROM_TOES && project->zones.count == 0)
        return fail(error, "%s: has no zone to fit a toe to",
                    project->request.load.survey.drawing_path);
    if (diff->options->base == FROM_TOES &&
        !base_fit_toes(&result->base, &project->terrain, &project->zones, error))
        return false;
    Pair pair = {.terrain = &project->terrain, .before = -1, .after = 0, .base = &result->base};
    if (!measure(diff, &result->from_first[0], pair, error))
        return false;
    const SurveyOptions *survey = &project->request.load.survey;
    if (result->whole->change.samples == 0 && result->base.toes)
        return fail(error, "%s: no zone has ground along half of its border, to fit a toe to",
                    survey->zones_path ? survey->zones_path : survey->drawing_path);
    return true;
}

// All but the whole, which may have outputs to make, are finished here.
static bool measure_steps(const Diff *diff, Comparison *steps, Since since, int count,
                          Error *error) {
    for (int i = 0; i < count; i++) {
        Pair pair = pair_from(&diff->project->terrain, i);
        pair.before = since_map(since, i);
        if (!measure(diff, &steps[i], pair, error))
            return false;
        if (steps != diff->result->steps)
            comparison_skip_medians(&steps[i]);
        else if (!comparison_find_medians(&steps[i], &diff->log->progress, error))
            return false;
    }
    return true;
}

static bool measure_maps(const Diff *diff, Error *error) {
    const Terrain *terrain = &diff->project->terrain;
    DiffResult *result = diff->result;
    int last = result->count - 1;
    if (result->steps == result->from_previous &&
        !measure_steps(diff, result->from_previous, SINCE_PREVIOUS, result->count, error))
        return false;
    bool has_chart = diff->options->paths[DIFF_PNG] != NULL;
    if ((result->steps == result->from_first || has_chart) &&
        !measure_steps(diff, result->from_first, SINCE_FIRST, last, error))
        return false;
    Pair whole = {.terrain = terrain, .before = 0, .after = result->count};
    if (diff->options->pair) {
        whole.before = diff->options->pair->before;
        whole.after = diff->options->pair->after;
    }
    if (!measure(diff, &result->from_first[last], whole, error))
        return false;
    for (int i = 0; i < result->count; i++)
        if (result->steps[i].change.samples > 0)
            return true;
    if (result->whole->change.samples > 0)
        return true;
    return fail(error, "%s: the maps' valid samples do not overlap",
                terrain->facts[diff->options->pair ? whole.after : 1].path);
}

static bool run(const Diff *diff, Outputs *outputs, Error *error) {
    DiffResult *result = diff->result;
    if (!diff_check_outputs(diff->project, diff->options, &diff->log->notices, error))
        return false;
    bool ok = diff->options->base == FROM_MAPS ? measure_maps(diff, error)
                                               : measure_from_base(diff, error);
    if (!ok)
        return false;
    if (!diff_write_outputs(result, diff->options, outputs, &diff->log->progress, error))
        return false;
    if (!outputs_commit(outputs, error))
        return false;
    diff_advise(diff->project, result, &diff->log->notices);
    return true;
}

bool diff_project(const Project *project, const DiffOptions *options, DiffResult *result, Log *log,
                  Error *error) {
    *result = (DiffResult){.count = options->pair ? 1 : max_int(project->terrain.map_count - 1, 1)};
    bool is_stepwise = result->count > 1 && options->since == SINCE_PREVIOUS;
    result->steps = is_stepwise ? result->from_previous : result->from_first;
    result->whole = &result->from_first[result->count - 1];
    Diff diff = {.project = project, .options = options, .result = result, .log = log};
    Outputs outputs = {.inputs = &project->files};
    bool ok = run(&diff, &outputs, error);
    outputs_discard(&outputs);
    return ok;
}

void diff_result_free(DiffResult *result) {
    for (int i = 0; i < result->count; i++) {
        comparison_free(&result->from_previous[i]);
        comparison_free(&result->from_first[i]);
    }
    free(result->base.toes);
    *result = (DiffResult){0};
}
