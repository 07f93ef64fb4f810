#include "jobs/export.h"

#include "base/memory.h"
#include "formats/neighbours.h"
#include "jobs/export_formats.h"

typedef struct {
    const char *extension;
    ExportKind kind;
    Exporter *write;
} ExportFormat;

static const ExportFormat formats[] = {
    {.extension = ".glb", .kind = EXPORT_MODEL, .write = export_glb},
    {.extension = ".obj", .kind = EXPORT_MODEL, .write = export_obj},
    {.extension = ".stl", .kind = EXPORT_PRINT, .write = export_stl},
    {.extension = ".png", .kind = EXPORT_LEVELS, .write = export_png},
    {.extension = ".r16", .kind = EXPORT_RAW_LEVELS, .write = export_r16},
    {.extension = ".raw", .kind = EXPORT_RAW_LEVELS, .write = export_r16},
    {.extension = ".tif", .kind = EXPORT_METRES, .write = export_tif},
    {.extension = ".tiff", .kind = EXPORT_METRES, .write = export_tif},
};

static const ExportFormat *format_of(const char *path) {
    for (int i = 0; i < COUNT_OF(formats); i++)
        if (path_has_extension(path, formats[i].extension))
            return &formats[i];
    return NULL;
}

bool export_kind_of(const char *path, ExportKind *kind) {
    const ExportFormat *format = format_of(path);
    if (!format)
        return false;
    *kind = format->kind;
    return true;
}

const char *export_extension(int index) {
    return index < COUNT_OF(formats) ? formats[index].extension : NULL;
}

static void notice_unused_options(const ExportOptions *options, ExportKind kind, Notices *notices) {
    if (options->view->materials.textures.count > 0 && !export_takes_texture(kind))
        notices_advise(notices, advice(REMEDY_TEXTURE_UNUSED), "%s: holds no picture",
                       options->path);
    if (options->view->view.exaggeration != 1 && !export_is_mesh(kind))
        notices_advise(notices, advice(REMEDY_EXAGGERATION_UNUSED), "%s: holds true heights",
                       options->path);
}

// A texture counts even if the project was opened without it.
static bool list_inputs(Paths *inputs, const Export *export, Error *error) {
    if (!paths_add_all(inputs, &export->project->files, error))
        return false;
    return material_files_list(&export->options->view->materials, inputs, error);
}

static bool write_files(Export *export, const ExportFormat *format, Error *error) {
    const char *path = export->options->path;
    export->file = outputs_open(export->outputs, path, error);
    if (!export->file)
        return false;
    bool is_placed = path_is_tiff(path) && export->project->terrain.georef.is_placed;
    if (!neighbours_check(export->outputs, path, is_placed, &export->log->notices, error))
        return false;
    if (!format->write(export, error))
        return false;
    return outputs_commit(export->outputs, error);
}

bool export_project(const Project *project, const ExportOptions *options, ExportResult *result,
                    Log *log, Error *error) {
    const ExportFormat *format = format_of(options->path);
    if (!format)
        return fail_usage(error, "%s: is of no format that can be exported", options->path);
    notice_unused_options(options, format->kind, &log->notices);
    *result = (ExportResult){.position = view_still_position(options->view)};
    Paths inputs = {0};
    Outputs outputs = {.inputs = &inputs};
    Export export = {
        .project = project, .options = options, .outputs = &outputs, .log = log, .result = result};
    bool ok = list_inputs(&inputs, &export, error);
    if (ok)
        ok = write_files(&export, format, error);
    progress_end(&log->progress);
    outputs_discard(&outputs);
    paths_free(&inputs);
    return ok;
}
