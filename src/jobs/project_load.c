#include "jobs/project_load.h"

#include "jobs/align.h"

// `path` is NULL if there are none.
static bool load_polygons(Project *project, Outlines *polygons, const char *path,
                          const char *name_field, Log *log, Error *error) {
    if (!path)
        return true;
    if (!zones_load(polygons, &project->terrain, path, name_field, &log->notices, error))
        return false;
    return paths_add_all(&project->files, &polygons->files, error);
}

static bool load_drawing(Project *project, const Request *request, Log *log, Error *error) {
    const Terrain *terrain = &project->terrain;
    const char *path = request->load.survey.drawing_path;
    bool ok = path ? drawing_read(&project->drawing, terrain, path, &log->notices, error)
                   : drawing_copy(&project->drawing, &request->drawing, error);
    if (!ok)
        return false;
    drawing_carry(&project->drawing, terrain);
    project->filed_zone_count = project->zones.count;
    return drawing_place(&project->drawing, OUTLINE_POLYGONS, terrain, &project->zones, error);
}

bool project_load(Project *project, const Request *request, Log *log, Error *error) {
    if (!request_copy(&project->request, request, error))
        return false;
    if (!terrain_load(&project->terrain, &request->maps, &request->load, log, error))
        return false;
    const SurveyOptions *survey = &request->load.survey;
    if (!load_polygons(project, &project->zones, survey->zones_path, survey->zone_field, log,
                       error))
        return false;
    if (!load_drawing(project, request, log, error))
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
