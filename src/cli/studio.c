#include "cli/studio.h"

#include "base/memory.h"
#include "cli/commands.h"
#include "ui/captions.h"

bool studio_open(Studio *studio, const Options *options, Error *error) {
    *studio = (Studio){.with_names = options->film.labels};
    studio->project = command_open(options, error);
    if (!studio->project || !headless_open(&studio->headless, error) ||
        !project_prepare(studio->project, terminal_log(), error))
        return false;
    studio->view =
        view_resolve(&options->view, &studio->project->terrain, options->film.orbit_deg != 0);
    studio->quality = quality_for(FOR_STILL);
    studio->renderer = renderer_create(&studio->project->scenery, error);
    return studio->renderer && canvas_create(&studio->canvas, error);
}

bool studio_draw(Studio *studio, const View *view, Picture *picture, Error *error) {
    Size size = view->size;
    *picture = (Picture){size.width, size.height, 3, 255,
                         allocate(area_of(size.width, size.height), 3, error)};
    if (!picture->samples)
        return false;
    View fitted = *view;
    if (view->mode == MODE_CHANGE) {
        const Change *change =
            project_change(studio->project, view_pair(view, studio->project->terrain.map_count),
                           terminal_log(), error);
        if (!change)
            return false;
        fitted.fitted_range_m = change->range_m;
    }
    captions_draw(&studio->canvas, &studio->project->terrain, &fitted, studio->with_names);
    RowStore store = {picture->samples, 3 * (size_t)size.width};
    return renderer_draw_picture(studio->renderer, &fitted, &studio->quality, &studio->canvas,
                                 row_store_sink(&store), error);
}

bool studio_write(Studio *studio, const View *view, const char *path, Outputs *outputs,
                  Error *error) {
    Picture picture = {0};
    FILE *file = outputs_open(outputs, path, error);
    bool ok = file && studio_draw(studio, view, &picture, error) &&
              ((path_is_jpeg(path) ? jpeg_write : png_write)(file, &picture, error) ||
               fail_in(error, path));
    picture_free(&picture);
    return ok;
}

void studio_close(Studio *studio) {
    canvas_free(&studio->canvas);
    renderer_free(studio->renderer);
    headless_close(&studio->headless);
    project_close(studio->project);
}
