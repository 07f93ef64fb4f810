// terramorph render
#include <string.h>

#include "base/output.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/studio.h"

static bool is_jpeg(const char *path) {
    return path_has_extension(path, ".jpg") || path_has_extension(path, ".jpeg");
}

static bool write_picture(Studio *studio, const View *view, const char *path, Outputs *outputs,
                          Error *error) {
    Picture picture = {0};
    FILE *file = outputs_open(outputs, path, error);
    bool ok =
        file && studio_draw(studio, view, &picture, error) &&
        ((is_jpeg(path) ? jpeg_write : png_write)(file, &picture, error) || fail_in(error, path));
    picture_free(&picture);
    return ok;
}

static bool write_depth(Renderer *renderer, const View *view, const char *path, Outputs *outputs,
                        Error *error) {
    FILE *file = outputs_open(outputs, path, error);
    float *metres = file ? renderer_draw_distances(renderer, view, error) : NULL;
    if (!metres)
        return false;
    pfm_write(file, metres, view->size.width, view->size.height);
    free(metres);
    return true;
}

static bool check(const Options *options, Error *error) {
    if (!options->output)
        return fail_usage(error, "render needs -o FILE, such as -o picture.png");
    if (!path_has_extension(options->output, ".png") && !is_jpeg(options->output))
        return fail_usage(error, "%s: -o must end in .png or .jpg", options->output);
    if (options->depth && !path_has_extension(options->depth, ".pfm"))
        return fail_usage(error, "%s: --depth must end in .pfm", options->depth);
    return true;
}

bool command_render(const Options *options, Error *error) {
    if (!check(options, error))
        return false;
    Studio studio;
    Outputs outputs = {.inputs = &studio.scenery.files};
    bool ok = studio_open(&studio, options, error);
    if (ok)
        renderer_tune(&studio.view, false);
    ok = ok && write_picture(&studio, &studio.view, options->output, &outputs, error) &&
         (!options->depth ||
          write_depth(studio.renderer, &studio.view, options->depth, &outputs, error)) &&
         outputs_commit(&outputs, error);
    outputs_discard(&outputs);
    studio_close(&studio);
    return ok;
}
