#include "jobs/project.h"

#include "base/memory.h"

bool request_copy(Request *copy, const Request *request, Error *error) {
    *copy = (Request){.load = request->load};
    if (!paths_add_all(&copy->maps, &request->maps, error))
        return false;
    return paths_add_all(&copy->textures, &request->textures, error);
}

void request_free(Request *request) {
    paths_free(&request->maps);
    paths_free(&request->textures);
}

static bool load(Project *project, const Request *request, Log *log, Error *error) {
    if (!request_copy(&project->request, request, error))
        return false;
    if (!terrain_load(&project->terrain, &request->maps, &request->load, log, error))
        return false;
    if (!drapes_load(&project->drapes, &project->terrain, &request->textures, log, error))
        return false;
    if (!paths_add_all(&project->files, &project->terrain.files, error))
        return false;
    return paths_add_all(&project->files, &project->drapes.files, error);
}

Project *project_open(const Request *request, Log *log, Error *error) {
    Project *project = allocate(1, sizeof *project, error);
    if (project && load(project, request, log, error))
        return project;
    project_close(project);
    return NULL;
}

bool project_prepare(Project *project, Log *log, Error *error) {
    return scenery_build(&project->scenery, &project->terrain, &project->drapes, &log->progress,
                         error);
}

const Change *project_change(Project *project, int pair, Log *log, Error *error) {
    Change *change = &project->pairs[pair].change;
    if (project->pairs[pair].is_measured)
        return change;
    Ranking *ranking = ranking_create(error);
    if (!ranking)
        return NULL;
    Pair maps = pair_from(&project->terrain, pair);
    bool ok = change_measure(change, &maps, 0, ranking, &log->progress, error);
    ranking_free(ranking);
    project->pairs[pair].is_measured = ok;
    return ok ? change : NULL;
}

void project_close(Project *project) {
    if (!project)
        return;
    scenery_free(&project->scenery);
    drapes_free(&project->drapes);
    terrain_free(&project->terrain);
    paths_free(&project->files);
    request_free(&project->request);
    free(project);
}
