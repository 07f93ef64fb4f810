#include "cli/studio.h"

#include "base/paths.h"
#include "cli/commands.h"
#include "ui/captions.h"

bool studio_open(Studio *studio, const Options *options, Error *error) {
    *studio = (Studio){.with_names = options->film.labels};
    if (!command_load(options, &studio->terrain, error) || !headless_open(&studio->headless, error))
        return false;
    Notices notices = {0};
    bool ok = scenery_build(&studio->scenery, &studio->terrain, &options->view.textures,
                            renderer_largest_texture(), &notices, error);
    notices_report(&notices);
    studio->view = view_resolve(&options->view, &studio->terrain, options->film.orbit_deg != 0);
    studio->renderer = ok ? renderer_create(&studio->scenery, error) : NULL;
    return studio->renderer && canvas_create(&studio->canvas, error);
}

bool studio_draw(Studio *studio, const View *view, Picture *picture, Error *error) {
    *picture = (Picture){0};
    captions_draw(&studio->canvas, &studio->scenery, view, studio->with_names);
    return renderer_draw(studio->renderer, view, error) &&
           renderer_draw_canvas(studio->renderer, &studio->canvas, error) &&
           renderer_read(studio->renderer, picture, error);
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
    scenery_free(&studio->scenery);
    terrain_free(&studio->terrain);
}
