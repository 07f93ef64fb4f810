// Keeping what the window shows: as options that draw it again, or as a picture.
#include "jobs/still.h"
#include "viewer/state.h"

void snapshot_print_view(const Viewer *viewer) {
    const Visit *visit = &viewer->visit;
    const Request *request = &visit->project->request;
    Vec3 eye = visit->view.camera.eye;
    Vec3 target = camera_target(&visit->view.camera);
    ViewOptions options = {.view = visit->view,
                           .eye = {eye.x, eye.y, eye.z},
                           .target = {target.x, target.y, target.z},
                           .speed = visit->timeline.speed,
                           .top = visit->view.camera.ortho_height_m > 0,
                           .no_flat = visit->timeline.no_flat,
                           .materials = request->materials};
    viewer->voice->print_view(&options, &request->load);
}

static Path unused_name(void) {
    Path path;
    int number = 0;
    do
        snprintf(path.text, sizeof path.text, "terramorph-%04d.png", ++number);
    while (file_exists(path.text));
    return path;
}

void snapshot_save_picture(Viewer *viewer) {
    Painter painter = {.project = viewer->visit.project,
                       .renderer = viewer->renderer,
                       .quality = quality_for(FOR_SCREENSHOT),
                       .canvas = &viewer->canvas};
    Path path = unused_name();
    Outputs outputs = {0};
    Error error;
    bool ok = still_write(&painter, &viewer->visit.view, path.text, &outputs, &error);
    if (ok)
        ok = outputs_commit(&outputs, &error);
    outputs_discard(&outputs);
    if (!ok) {
        viewer_tell_error(viewer, &error, false);
        return;
    }
    Notice saved = {.text = "saved "};
    text_append(saved.text, sizeof saved.text, "%s", path.text);
    viewer_tell_notice(viewer, &saved);
}
