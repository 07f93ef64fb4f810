#include "cli/report.h"
#include "jobs/diff_figures.h"

static void json_figures(Json *json, Figures figures) {
    for (int i = 0; i < figures.count; i++)
        json_number(json, figures.items[i].key, figures.items[i].value);
}

void json_alignment(Json *json, const Project *project, int map) {
    if (!project->is_aligned || map == 0)
        return;
    json_open(json, "alignment", '{');
    json_figures(json, alignment_figures(&project->alignments[map], &project->terrain.grid));
    json_close(json, '}');
}

static void json_zones(Json *json, const Comparison *comparison) {
    json_open(json, "zones", '[');
    for (int zone = 0; zone < comparison->outlines->count; zone++) {
        json_open(json, NULL, '{');
        json_string(json, "name", comparison->outlines->items[zone].name);
        json_figures(json, diff_figures(comparison, zone));
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void json_comparison(Json *json, const Project *project, const Comparison *comparison,
                            double threshold_m) {
    const Terrain *terrain = &project->terrain;
    const Pair *pair = &comparison->pair;
    json_figures(json, diff_figures(comparison, WHOLE_GRID));
    json_number(json, "threshold_m", threshold_m);
    json_bool(json, "scale_assumed", terrain_scale_is_assumed(terrain));
    json_bool(json, "sampled", terrain->is_reduced);
    if (!pair->base)
        json_string(json, "before", terrain->facts[pair->before].name);
    json_string(json, "after", terrain->facts[pair->after].name);
    json_open(json, "stable", '{');
    json_figures(json, stable_figures(&comparison->stable));
    json_bool(json, "given", comparison->stable.is_given);
    json_bool(json, "doubtful", comparison->stable.is_found && comparison->stable.is_doubtful);
    json_close(json, '}');
    json_alignment(json, project, pair->after);
    if (comparison->outlines->count > 0)
        json_zones(json, comparison);
}

void print_diff_json(const Project *project, const DiffResult *result, double threshold_m) {
    Json json = {.file = stdout};
    json_open(&json, NULL, '{');
    json_comparison(&json, project, result->whole, threshold_m);
    if (result->count > 1) {
        json_open(&json, "steps", '[');
        for (int step = 0; step < result->count; step++) {
            json_open(&json, NULL, '{');
            json_comparison(&json, project, &result->steps[step], threshold_m);
            json_close(&json, '}');
        }
        json_close(&json, ']');
    }
    json_close(&json, '}');
    putchar('\n');
}
