// Shaders from the user's folder, read again whenever one of them is saved.
#include "render/shader_source.h"
#include "viewer/state.h"

static uint64_t stamp_of_folder(const char *folder) {
    Paths files = {0};
    Error ignored; // reading it will tell
    shader_files_list(folder, &files, &ignored);
    uint64_t stamp = watch_stamp(&files);
    paths_free(&files);
    return stamp;
}

bool shaders_attach(Viewer *viewer, const Options *source, Error *error) {
    LiveShaders *shaders = &viewer->shaders;
    *shaders = (LiveShaders){.folder = source->view.shaders};
    if (shaders->folder)
        shaders->watch.loaded = stamp_of_folder(shaders->folder);
    viewer->needs_frame = true;
    viewer->picture.is_current = false;
    return renderer_read_shaders(viewer->renderer, shaders->folder, SHADERS_FORGIVEN, error);
}

static void tell_fault(Viewer *viewer, const Error *fault) {
    viewer->voice->tell_error(fault, viewer->shaders.fault);
    viewer->needs_frame = true;
}

void shaders_update(Viewer *viewer) {
    LiveShaders *shaders = &viewer->shaders;
    const Options *source = viewer->visit.source;
    bool is_outdated = shaders->folder != source->view.shaders;
    if (!is_outdated && shaders->folder && watch_is_due(&shaders->watch, glfwGetTime()))
        is_outdated = watch_sees(&shaders->watch, stamp_of_folder(shaders->folder));
    Error error;
    if (is_outdated && !shaders_attach(viewer, source, &error))
        tell_fault(viewer, &error);
    const Error *fault = renderer_shader_fault(viewer->renderer);
    if (fault && !*shaders->fault)
        tell_fault(viewer, fault);
}
