// Keeping what the window shows: as options for `render`, or as a picture.
#include "base/memory.h"
#include "platform/output.h"
#include "ui/captions.h"
#include "viewer/state.h"

void snapshot_print_view(const App *app) {
    const View *view = &app->view;
    Vec3 eye = view->camera.eye, target = camera_target(&view->camera);
    printf("--at %.10g --speed %.10g --eye %.10g,%.10g,%.10g --target %.10g,%.10g,%.10g",
           view->position, app->timeline.speed, eye.x, eye.y, eye.z, target.x, target.y, target.z);
    printf(" --fov %.10g --size %dx%d --sun %.7g,%.7g --exaggerate %.10g --mode %s",
           view->camera.fov_deg, view->size.width, view->size.height, view->sun_deg[0],
           view->sun_deg[1], view->exaggeration, mode_names[view->mode]);
    if (view->detail_px != view_defaults().view.detail_px)
        printf(" --detail %.10g", view->detail_px);
    if (view->range_m > 0)
        printf(" --range %.10g", view->range_m);
    if (view->contour_m > 0)
        printf(" --contours %.10g", view->contour_m);
    if (view->shadows != SHADOWS_BY_MODE)
        fputs(view->shadows == SHADOWS_ON ? " --shadows" : " --no-shadows", stdout);
    printf("%s%s%s\n", view->camera.ortho_height_m > 0 ? " --top" : "",
           view->wireframe ? " --wireframe" : "", app->timeline.no_flat ? " --no-flat" : "");
    fflush(stdout);
}

static bool save(App *app, const char *path, Error *error) {
    Size size = app->view.size;
    Picture picture = {size.width, size.height, 3, 255,
                       allocate(area_of(size.width, size.height), 3, error)};
    RowStore store = {picture.samples, 3 * (size_t)size.width};
    Quality quality = quality_for(FOR_SCREENSHOT);
    Outputs outputs = {0};
    FILE *file = picture.samples ? outputs_open(&outputs, path, error) : NULL;
    bool ok = file &&
              renderer_draw_picture(app->renderer, &app->view, &quality, &app->canvas,
                                    row_store_sink(&store), error) &&
              png_write(file, &picture, error) && outputs_commit(&outputs, error);
    outputs_discard(&outputs);
    picture_free(&picture);
    return ok;
}

void snapshot_save_picture(App *app) {
    char path[48], saved[64];
    int number = 0;
    do
        snprintf(path, sizeof path, "terramorph-%04d.png", ++number);
    while (file_exists(path));
    snprintf(saved, sizeof saved, "saved %s", path);
    Error error;
    captions_draw(&app->canvas, &app->world->project->terrain, &app->view, false);
    bool ok = save(app, path, &error);
    app_tell(app, ok ? saved : error.text);
}
