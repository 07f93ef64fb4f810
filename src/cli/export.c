// terramorph export
#include "cli/export.h"

#include "base/memory.h"
#include "base/text.h"
#include "cli/commands.h"

static const struct Format {
    const char *extension;
    Exporter *write;
    bool takes_texture;
} formats[] = {{".glb", export_glb, true},  {".obj", export_obj, true},
               {".stl", export_stl, false}, {".png", export_png, false},
               {".r16", export_r16, false}, {".tif", export_tif, false},
               {".tiff", export_tif, false}};

static bool load(Export *job, const struct Format *format, Error *error) {
    const Options *options = job->options;
    const Paths *textures = &options->view.textures;
    if (textures->count > 0 && !format->takes_texture)
        notices_add(&job->notices, "%s: holds no picture, so --texture does nothing",
                    options->output);
    return command_load(options, &job->terrain, error) &&
           (!format->takes_texture ||
            drapes_load(&job->drapes, &job->terrain, textures, MAX_SIDE, &job->notices, error)) &&
           paths_add_all(&job->inputs, &job->terrain.files, error) &&
           paths_add_all(&job->inputs, &job->drapes.files, error) &&
           paths_add_all(&job->inputs, textures, error);
}

bool command_export(const Options *options, Error *error) {
    if (!options->output)
        return fail_usage(error, "export needs -o FILE, such as -o terrain.glb");
    const struct Format *format = formats;
    while (!path_has_extension(options->output, format->extension))
        if (++format == formats + COUNT_OF(formats))
            return fail_usage(error, "%s: -o must end in .glb, .obj, .stl, .png, .r16 or .tif",
                              options->output);
    Export job = {.options = options, .outputs.inputs = &job.inputs};
    job.file =
        load(&job, format, error) ? outputs_open(&job.outputs, options->output, error) : NULL;
    bool ok = job.file && format->write(&job, error) && outputs_commit(&job.outputs, error);
    notices_report(&job.notices);
    if (ok)
        fputs(job.summary, stdout);
    outputs_discard(&job.outputs);
    paths_free(&job.inputs);
    drapes_free(&job.drapes);
    terrain_free(&job.terrain);
    return ok;
}
