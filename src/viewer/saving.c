// Ctrl+S: the scene, and beside it the drawing. Both appear, or neither.
#include "options/scene_file.h"
#include "platform/output.h"
#include "viewer/state.h"

static const char *const DEFAULT_SCENE = "terramorph-scene.txt";

static bool is_still_own(const char *path, OwnFile own) {
    return own.path && own.stamp.inode != 0 && file_stamp_same(file_stamp(path), own.stamp);
}

// The name that is wanted, or else the first of NAME-2, NAME-3 and so on that is free or our own.
static Path name_to_take(const char *wanted, OwnFile own) {
    Path path = path_of(wanted);
    for (int number = 2; file_name_is_taken(path.text) && !is_still_own(path.text, own); number++) {
        path = path_with_extension(wanted, "");
        text_append(path.text, sizeof path.text, "-%d%s", number, path_extension(wanted));
    }
    return path;
}

static bool write_drawing(Outputs *outputs, const Project *project, const char *path,
                          Error *error) {
    if (project->drawing.shapes.count == 0)
        return outputs_outdate(outputs, path, error);
    FILE *file = outputs_open(outputs, path, error);
    if (!file)
        return false;
    return drawing_write(file, &project->drawing, &project->terrain, error);
}

static bool write_files(const Viewer *viewer, const char *scene, const char *drawing,
                        Outputs *outputs, Error *error) {
    const Visit *visit = &viewer->visit;
    Options options = settings_on_show(viewer);
    options.scene = scene;
    options.scene_extras = visit->source->scene_extras;
    options.load.survey.drawing_path = visit->project->drawing.shapes.count > 0 ? drawing : NULL;
    // A window is opened larger by the system's scale, and must not grow each time.
    Size *size = &options.view.view.size;
    size->width = max_int((int)lroundf((float)size->width / screen_system_scale(viewer)), 1);
    size->height = max_int((int)lroundf((float)size->height / screen_system_scale(viewer)), 1);
    FILE *file = outputs_open(outputs, scene, error);
    if (!file)
        return false;
    scene_file_write(file, &options);
    if (!write_drawing(outputs, visit->project, drawing, error))
        return false;
    return outputs_commit(outputs, error);
}

static bool save(Viewer *viewer, Error *error) {
    Visit *visit = &viewer->visit;
    const char *wanted = visit->scene.path ? visit->scene.path : DEFAULT_SCENE;
    const char *scene = viewer_keep_text(viewer, name_to_take(wanted, visit->scene).text, error);
    if (!scene)
        return false;
    Path beside = path_has_extension(scene, ".geojson") ? path_with_ending(scene, ".geojson")
                                                        : path_with_extension(scene, ".geojson");
    const char *drawing =
        viewer_keep_text(viewer, name_to_take(beside.text, visit->drawing).text, error);
    if (!drawing)
        return false;
    Outputs outputs = {.inputs = &visit->project->files};
    bool ok = write_files(viewer, scene, drawing, &outputs, error);
    outputs_discard(&outputs);
    if (!ok)
        return false;
    visit->scene = own_file(scene);
    visit->drawing = own_file(visit->project->drawing.shapes.count > 0 ? drawing : NULL);
    ruler_mark_saved(viewer);
    viewer_tell_saved(viewer, scene);
    if (strcmp(scene, wanted) != 0)
        viewer_tell(viewer, "it has a new name, so as not to replace %s", wanted);
    return true;
}

void scene_save_now(Viewer *viewer) {
    viewer->wants_scene_saved = false;
    ruler_finish(viewer);
    Pilot pilot = visit_pilot(&viewer->visit);
    pilot_settle(&pilot);
    Error error;
    if (!save(viewer, &error))
        viewer_tell_error(viewer, &error, true);
}

void scene_save(Viewer *viewer) {
    viewer->wants_scene_saved = true;
    if (viewer->loading.adjustment == ADJUSTMENT_NONE && !viewer->visit.project->terrain.is_preview)
        scene_save_now(viewer);
}
