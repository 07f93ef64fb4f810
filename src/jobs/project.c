#include "jobs/project.h"

#include "base/memory.h"
#include "jobs/parcel/parcel.h"
#include "jobs/project_load.h"
#include "measure/steepness.h"

bool request_copy(Request *copy, const Request *request, Error *error) {
    *copy = (Request){.load = request->load, .parcel = request->parcel};
    if (!paths_add_all(&copy->maps, &request->maps, error))
        return false;
    if (!drawing_copy(&copy->drawing, &request->drawing, error))
        return false;
    return material_files_copy(&copy->materials, &request->materials, error);
}

void request_free(Request *request) {
    paths_free(&request->maps);
    material_files_free(&request->materials);
    drawing_free(&request->drawing);
}

Project *project_open(const Request *request, Log *log, Error *error) {
    Project *project = allocate(1, sizeof *project, error);
    if (!project)
        return NULL;
    if (request->parcel.data ? parcel_read(project, request->parcel, error)
                             : project_load(project, request, log, error))
        return project;
    project_close(project);
    return NULL;
}

static bool mark(Project *project, Error *error) {
    const Terrain *terrain = &project->terrain;
    if (!outlines_add_all(&project->marked, &project->zones, error))
        return false;
    if (!drawing_place(&project->drawing, OUTLINE_LINES, terrain, &project->marked, error))
        return false;
    if (!outlines_add_all(&project->marked, &project->lines, error))
        return false;
    return zone_marks_build(&project->scenery.zones, &project->marked, &terrain->grid, error);
}

bool project_prepare(Project *project, Log *log, Error *error) {
    Scenery *scenery = &project->scenery;
    if (!scenery_build(scenery, &project->terrain, &project->materials, &log->progress, error))
        return false;
    return mark(project, error);
}

bool project_follow_drawing(Project *project, Error *error) {
    Outlines *zones = &project->zones;
    zone_marks_free(&project->scenery.zones);
    outlines_free(&project->marked);
    while (zones->count > project->filed_zone_count)
        outlines_remove(zones, zones->count - 1);
    if (!drawing_place(&project->drawing, OUTLINE_POLYGONS, &project->terrain, zones, error))
        return false;
    return mark(project, error);
}

static bool compare_with_toes(Pair pair, const Outlines *zones, Comparison *comparison,
                              Progress *progress, Error *error) {
    Base base = {0};
    pair.base = &base;
    *comparison = (Comparison){0};
    bool ok = base_fit_toes(&base, pair.terrain, zones, error);
    if (ok)
        ok = comparison_measure(comparison, &pair, &(ComparisonOptions){.ground.zones = zones},
                                progress, error);
    comparison_skip_medians(comparison);
    free(base.toes);
    return ok;
}

bool project_compare(const Project *project, MapPair maps, const Outlines *zones,
                     Comparison *comparison, Progress *progress, Error *error) {
    Pair pair = {.terrain = &project->terrain, .before = maps.before, .after = maps.after};
    if (map_pair_same(maps, TOES_PAIR))
        return compare_with_toes(pair, zones, comparison, progress, error);
    ComparisonOptions options = project_comparing(project);
    options.ground.zones = zones;
    bool ok = comparison_measure(comparison, &pair, &options, progress, error);
    comparison_skip_medians(comparison);
    return ok;
}

// One scale serves every pair.
static bool fit_scale(const Project *project, View *view, Progress *progress, Error *error) {
    MapPair pairs[MAX_MAPS];
    int count = view_pairs(view, project->terrain.map_count, pairs);
    view->fitted = (ChangeScale){0};
    for (int i = 0; i < count; i++) {
        Comparison comparison;
        bool ok = project_compare(project, pairs[i], &project->zones, &comparison, progress, error);
        view->fitted = change_scale_joined(view->fitted, scale_fitted_to(&comparison.change));
        comparison_free(&comparison);
        if (!ok)
            return false;
    }
    return true;
}

bool project_measure_view(const Project *project, View *view, bool is_film, Progress *progress,
                          Error *error) {
    const Terrain *terrain = &project->terrain;
    for (int map = 0; view_tells_steep_share(view) && map < terrain->map_count; map++) {
        bool is_told = is_film || map == view_nearest_map(view, terrain->map_count);
        if (is_told && !steep_share_measure(&view->steep_shares[map], terrain, map,
                                            view->walkable_deg, progress, error))
            return false;
    }
    return !view_wants_fit(view) || fit_scale(project, view, progress, error);
}

void project_close(Project *project) {
    if (!project)
        return;
    for (int i = 0; i < MAX_MAPS; i++)
        alignment_free(&project->alignments[i]);
    scenery_free(&project->scenery);
    materials_free(&project->materials);
    drawing_free(&project->drawing);
    measurements_free(&project->measured);
    outlines_free(&project->lines);
    outlines_free(&project->marked);
    outlines_free(&project->zones);
    outlines_free(&project->stable);
    terrain_free(&project->terrain);
    paths_free(&project->files);
    request_free(&project->request);
    free(project);
}
