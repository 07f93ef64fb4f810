#include "jobs/export/export.h"

#include "base/memory.h"
#include "jobs/export/bake.h"
#include "jobs/export/work.h"

typedef struct {
    const char *extension;
    Exporter *write;
    ExportKind kind;
    bool takes_baked_map;
} ExportFormat;

static const ExportFormat formats[] = {
    {.extension = ".glb", .kind = EXPORT_MODEL, .write = export_glb},
    {.extension = ".obj", .kind = EXPORT_MODEL, .write = export_obj},
    {.extension = ".stl", .kind = EXPORT_PRINT, .write = export_stl},
    {.extension = ".png", .kind = EXPORT_LEVELS, .write = export_png, .takes_baked_map = true},
    {.extension = ".r16", .kind = EXPORT_LEVELS, .write = export_raw},
    {.extension = ".raw", .kind = EXPORT_LEVELS, .write = export_raw},
    {.extension = ".exr", .kind = EXPORT_METRES, .write = export_exr},
    {.extension = ".tif", .kind = EXPORT_METRES, .write = export_tif, .takes_baked_map = true},
    {.extension = ".tiff", .kind = EXPORT_METRES, .write = export_tif, .takes_baked_map = true},
    {.extension = ".html", .kind = EXPORT_PAGE, .write = export_html},
    {.extension = ".htm", .kind = EXPORT_PAGE, .write = export_html},
};

static const ExportFormat *format_of(const char *path) {
    for (int i = 0; i < COUNT_OF(formats); i++)
        if (path_has_extension(path, formats[i].extension))
            return &formats[i];
    return NULL;
}

bool export_kind_of(const char *path, int map, ExportKind *kind) {
    const ExportFormat *format = format_of(path);
    if (!format || (map != BAKED_NONE && !format->takes_baked_map))
        return false;
    *kind = map == BAKED_NONE ? format->kind : EXPORT_BAKED;
    return true;
}

const char *export_extension(int index) {
    return index < COUNT_OF(formats) ? formats[index].extension : NULL;
}

static bool holds_colours(const ExportOptions *options) {
    return path_has_extension(options->path, ".glb") || options->settings.map == BAKED_COLOUR;
}

// The view whose colours the file has. A mode that it cannot show gives way to the style.
static View view_to_export(const ExportOptions *options) {
    View view = options->view->view;
    view.position = view_still_position(options->view);
    if (!holds_colours(options) || !modes[view.mode].scale)
        view.mode = MODE_SHADED;
    return view;
}

static void notice_unused_options(const Export *export) {
    const ExportOptions *options = export->options;
    const View *view = &options->view->view;
    ExportKind kind = export->result->kind;
    Notices *notices = &export->log->notices;
    bool holds_texture = kind == EXPORT_MODEL && !palette_has_scale(&export->palette);
    if (options->view->materials.textures.count > 0 && !holds_texture && kind != EXPORT_PAGE)
        notices_advise(notices, advice(REMEDY_TEXTURE_UNUSED), "%s: holds no draped picture",
                       options->path);
    if (view->exaggeration != 1 && (kind == EXPORT_LEVELS || kind == EXPORT_METRES))
        notices_advise(notices, advice(REMEDY_EXAGGERATION_UNUSED), "%s: holds true heights",
                       options->path);
    bool has_limit = options->settings.max_triangles > 0 || !isnan(options->settings.max_error_m);
    if (has_limit && !export_is_mesh(kind))
        notices_advise(notices, advice(REMEDY_LIMITS_UNUSED), "%s: is no mesh", options->path);
    if (engine_is_chosen(export->engine) && export_is_mesh(kind))
        notices_add(notices, "%s: is a mesh, and so the same for every engine", options->path);
    if (view->mode != export->palette.view->mode && kind != EXPORT_PAGE)
        notices_advise(notices, advice(REMEDY_MODE_UNUSED), "%s: does not show the %s mode",
                       options->path, modes[view->mode].name);
}

// A texture counts even if the project was opened without it.
static bool list_inputs(Paths *inputs, const Export *export, Error *error) {
    if (!paths_add_all(inputs, &export->project->files, error))
        return false;
    return material_files_list(&export->options->view->materials, inputs, error);
}

static bool write_files(const Export *export, Paths *inputs, Error *error) {
    if (!list_inputs(inputs, export, error))
        return false;
    if (!format_of(export->options->path)->write(export, error))
        return false;
    if (!outputs_commit(export->outputs, error))
        return false;
    export_notice_leftover_tiles(export);
    return true;
}

bool export_project(const Project *project, const ExportOptions *options, ExportResult *result,
                    Log *log, Error *error) {
    View view = view_to_export(options);
    *result = (ExportResult){.position = view.position, .tiles = export_tiles(&options->settings)};
    if (!export_kind_of(options->path, options->settings.map, &result->kind))
        return fail_usage(error, "%s: is of no format that this can be exported in", options->path);
    if (!project_measure_view(project, &view, false, &log->progress, error))
        return false;
    result->mode = view.mode;
    result->pair = view_pair(&view, project->terrain.map_count);
    result->change_scale = view_change_scale(&view);
    Paths inputs = {0};
    Outputs outputs = {.inputs = &inputs};
    Export export = {.project = project,
                     .options = options,
                     .engine = &engines[options->settings.engine],
                     .palette = palette_of(&view, &project->terrain, &project->materials),
                     .outputs = &outputs,
                     .log = log,
                     .result = result};
    notice_unused_options(&export);
    bool ok = write_files(&export, &inputs, error);
    progress_end(&log->progress);
    outputs_discard(&outputs);
    paths_free(&inputs);
    return ok;
}
