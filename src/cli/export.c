// terramorph export
#include "cli/export.h"

#include "base/memory.h"
#include "base/paths.h"
#include "base/text.h"
#include "cli/commands.h"
#include "formats/neighbours.h"
#include "terrain/whole.h"

static const struct Format {
    const char *extension;
    Exporter *write;
    bool is_mesh, takes_texture;
} formats[] = {
    {".glb", export_glb, true, true},   {".obj", export_obj, true, true},
    {".stl", export_stl, true, false},  {".png", export_png, false, false},
    {".r16", export_r16, false, false}, {".raw", export_r16, false, false},
    {".tif", export_tif, false, false}, {".tiff", export_tif, false, false},
};

static bool check_size(const Options *options, const struct Format *format, Error *error) {
    Size size = options->heightmap_size;
    if (size.width && format->is_mesh)
        return fail_usage(error, "--size: is for heightmaps; give a mesh --max-triangles");
    return area_of(size.width, size.height) <= MAX_SAMPLES ||
           fail_usage(error, "--size: is past the limit of 300 million samples");
}

static const char *stop_name(const Terrain *terrain, int stop) {
    return stop < 1 || stop > terrain->map_count ? "the flat plane"
                                                 : path_name(terrain->facts[stop - 1].path);
}

static void summarise_pose(Export *job, const struct Format *format) {
    const ViewOptions *view = &job->options->view;
    if (format->write == export_glb && isnan(view->view.position))
        return;
    double position = view_still_position(view);
    char line[MESSAGE_SIZE / 2] = "";
    text_append(line, sizeof line, "Pose       %s",
                stop_name(&job->project->terrain, (int)position));
    if (position != floor(position))
        text_append(line, sizeof line, ", %g%% of the way to %s",
                    100 * (position - floor(position)),
                    stop_name(&job->project->terrain, (int)position + 1));
    text_printable(job->summary, sizeof job->summary, line);
    text_append(job->summary, sizeof job->summary, "\n");
}

static bool load(Export *job, const struct Format *format, Error *error) {
    const Options *options = job->options;
    const Paths *textures = &options->view.textures;
    if (textures->count > 0 && !format->takes_texture)
        notices_add(&job->notices, "%s: holds no picture, so --texture does nothing",
                    options->output);
    Options plain = *options;
    if (!format->takes_texture)
        plain.view.textures = (Paths){0};
    job->project = command_open(&plain, error);
    return job->project && terrain_make_whole(&job->project->terrain, error) &&
           paths_add_all(&job->inputs, &job->project->files, error) &&
           paths_add_all(&job->inputs, textures, error);
}

bool command_export(const Options *options, Error *error) {
    if (!options->output)
        return fail_usage(error, "export needs -o FILE, such as -o terrain.glb");
    const struct Format *format = formats;
    while (!path_has_extension(options->output, format->extension))
        if (++format == formats + COUNT_OF(formats))
            return fail_usage(error,
                              "%s: -o must end in .glb, .obj, .stl, .png, .r16, .raw or .tif",
                              options->output);
    if (!check_size(options, format, error))
        return false;
    Export job = {.options = options, .outputs.inputs = &job.inputs};
    job.file =
        load(&job, format, error) ? outputs_open(&job.outputs, options->output, error) : NULL;
    if (job.file)
        summarise_pose(&job, format);
    bool is_placed =
        job.file && path_is_tiff(options->output) && job.project->terrain.georef.is_placed;
    bool ok = job.file &&
              neighbours_check(&job.outputs, options->output, is_placed, &job.notices, error) &&
              format->write(&job, error) && outputs_commit(&job.outputs, error);
    notices_report(&job.notices);
    if (ok)
        fputs(job.summary, stdout);
    outputs_discard(&job.outputs);
    paths_free(&job.inputs);
    project_close(job.project);
    return ok;
}
