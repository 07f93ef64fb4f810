// Keeping what the window shows: as options for `render`, or as a picture.
#include "app/state.h"
#include "base/output.h"
#include "ui/captions.h"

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

static bool save(const Renderer *renderer, const char *path, Error *error) {
    Picture picture = {0};
    Outputs outputs = {0};
    FILE *file = outputs_open(&outputs, path, error);
    bool ok = file && renderer_read(renderer, &picture, error) &&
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
    View view = app->view;
    view.samples = app->options->view.samples;
    renderer_tune(&view, false); // as `render` would draw it, but still within the window's limit
    view.most_triangles = app->view.most_triangles;
    captions_draw(&app->canvas, &app->world->scenery, &view, false);
    bool ok = renderer_draw(app->renderer, &view, &error) &&
              renderer_draw_canvas(app->renderer, &app->canvas, &error) &&
              save(app->renderer, path, &error);
    app_tell(app, ok ? saved : error.text);
}
