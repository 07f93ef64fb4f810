#include "jobs/project.h"

#include "base/memory.h"
#include "jobs/align.h"

bool request_copy(Request *copy, const Request *request, Error *error) {
    *copy = (Request){.load = request->load, .since = request->since};
    if (!paths_add_all(&copy->maps, &request->maps, error))
        return false;
    return material_files_copy(&copy->materials, &request->materials, error);
}

void request_free(Request *request) {
    paths_free(&request->maps);
    material_files_free(&request->materials);
}

// `path` is NULL if there are none.
static bool load_polygons(Project *project, Outlines *polygons, const char *path,
                          const char *name_field, Log *log, Error *error) {
    if (!path)
        return true;
    if (!zones_load(polygons, &project->terrain, path, name_field, &log->notices, error))
        return false;
    return paths_add_all(&project->files, &polygons->files, error);
}

static bool load(Project *project, const Request *request, Log *log, Error *error) {
    if (!request_copy(&project->request, request, error))
        return false;
    if (!terrain_load(&project->terrain, &request->maps, &request->load, log, error))
        return false;
    const SurveyOptions *survey = &request->load.survey;
    if (!load_polygons(project, &project->zones, survey->zones_path, survey->zone_field, log,
                       error))
        return false;
    if (!load_polygons(project, &project->stable, survey->stable_path, NULL, log, error))
        return false;
    if (survey->fit != FIT_TILT && !survey->aligns)
        notices_advise(&log->notices, advice(REMEDY_FIT_UNUSED), "the maps are not aligned");
    if (survey->aligns && !project->terrain.is_preview && !align_project(project, log, error))
        return false;
    if (!materials_load(&project->materials, &project->terrain, &request->materials, log, error))
        return false;
    if (!paths_add_all(&project->files, &project->terrain.files, error))
        return false;
    return paths_add_all(&project->files, &project->materials.files, error);
}

Project *project_open(const Request *request, Log *log, Error *error) {
    Project *project = allocate(1, sizeof *project, error);
    if (project && load(project, request, log, error))
        return project;
    project_close(project);
    return NULL;
}

bool project_prepare(Project *project, Log *log, Error *error) {
    Scenery *scenery = &project->scenery;
    if (!scenery_build(scenery, &project->terrain, &project->materials, &log->progress, error))
        return false;
    return zone_marks_build(&scenery->zones, &project->zones, &project->terrain.grid, error);
}

const Comparison *project_change(Project *project, int pair, Log *log, Error *error) {
    Comparison *comparison = &project->pairs[pair].comparison;
    if (project->pairs[pair].is_measured)
        return comparison;
    Pair maps = pair_from(&project->terrain, pair);
    maps.before = since_map(project->request.since, pair);
    ComparisonOptions options = project_comparing(project);
    if (!comparison_measure(comparison, &maps, &options, &log->progress, error)) {
        comparison_free(comparison);
        return NULL;
    }
    comparison_skip_medians(comparison);
    project->pairs[pair].is_measured = true;
    return comparison;
}

bool project_fit_scale(Project *project, ChangeScale *scale, Log *log, Error *error) {
    *scale = (ChangeScale){0};
    for (int pair = 0; pair + 1 < project->terrain.map_count; pair++) {
        const Comparison *comparison = project_change(project, pair, log, error);
        if (!comparison)
            return false;
        const Change *change = &comparison->change;
        *scale =
            change_scale_joined(*scale, change_scale_fitted(change->typical_m, change->extreme_m));
    }
    return true;
}

void project_close(Project *project) {
    if (!project)
        return;
    for (int i = 0; i < MAX_MAPS; i++) {
        comparison_free(&project->pairs[i].comparison);
        alignment_free(&project->alignments[i]);
    }
    scenery_free(&project->scenery);
    materials_free(&project->materials);
    outlines_free(&project->zones);
    outlines_free(&project->stable);
    terrain_free(&project->terrain);
    paths_free(&project->files);
    request_free(&project->request);
    free(project);
}
