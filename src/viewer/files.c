// Maps and scenes that the user opens in the window: by a drop, or from the file dialog.
#include "base/memory.h"
#include "options/scene_file.h"
#include "platform/shell.h"
#include "viewer/state.h"

// Default options that last as long as the viewer. NULL on failure.
static Options *add_options(Viewer *viewer, Error *error) {
    if (!reserve(&viewer->opened, &viewer->opened_capacity, viewer->opened_count + 1,
                 sizeof(Options *), error))
        return NULL;
    Options *options = allocate(1, sizeof *options, error);
    if (!options)
        return NULL;
    *options = options_defaults();
    viewer->opened[viewer->opened_count++] = options;
    return options;
}

// Most reading options describe particular files, and would misread others.
static LoadOptions reading_for_dropped(const Options *launch) {
    if (launch->maps.count == 0 && !launch->scene) {
        LoadOptions options = launch->load;
        options.names = options.dates = NULL;
        return options;
    }
    LoadOptions options = {.max_size = launch->load.max_size};
    if (launch->load.height_m.count == 1 && !launch->scene)
        options.height_m = launch->load.height_m;
    return options;
}

static bool order_maps(Viewer *viewer, const Paths *maps, Error *error) {
    const Options *launch = viewer->launch;
    Options *options = add_options(viewer, error);
    if (!options || !paths_add_all(&options->maps, maps, error))
        return false;
    options->load = reading_for_dropped(launch);
    if (launch->maps.count == 0 && !launch->scene) {
        options->view.view = launch->view.view;
        options->view.view.pair[0] = options->view.view.pair[1] = 0;
        options->view.view.wipe = NAN;
    }
    // Layers and a ramp suit any ground, but a draped picture is of the maps that it came with.
    const Options *source = viewer->visit.project ? viewer->visit.source : launch;
    const MaterialFiles *given = &source->view.materials;
    MaterialFiles kept = {.layers = given->layers, .ramp = given->ramp};
    if (!material_files_copy(&options->view.materials, &kept, error))
        return false;
    options->view.shaders = source->view.shaders;
    if (!viewer->visit.project && !options_check(options, error))
        return false;
    loading_order(viewer, LOAD_DROPPED, options);
    return true;
}

static bool order_scene(Viewer *viewer, const char *path, Error *error) {
    Options *options = add_options(viewer, error);
    if (!options)
        return false;
    options->view.shaders = viewer->launch->view.shaders;
    options->scene = viewer_keep_text(viewer, path, error);
    if (!options->scene || !scene_file_read(options, &(OptionSet){0}, error))
        return false;
    if (!options_check(options, error))
        return fail_in(error, path);
    loading_order(viewer, LOAD_FIRST, options);
    return true;
}

static bool order(Viewer *viewer, const Paths *paths, Error *error) {
    for (int i = 0; i < paths->count; i++) {
        if (!scene_file_matches(paths->items[i]))
            continue;
        if (paths->count > 1)
            return fail(error, "%s: is a scene, which names its own maps; open it alone",
                        paths->items[i]);
        return order_scene(viewer, paths->items[i], error);
    }
    return order_maps(viewer, paths, error);
}

void files_open(Viewer *viewer, const Paths *paths) {
    if (paths->count == 0 || !ruler_may_discard(viewer, DEED_OPEN))
        return;
    Error error;
    if (order(viewer, paths, &error))
        return;
    Loading *loading = &viewer->loading;
    if (!viewer->visit.project && !loading->opening.is_started && !loading->incoming) {
        loading->is_stranded = true;
        loading->failure = error;
    }
    viewer_tell_error(viewer, &error, true);
}

static void on_drop(GLFWwindow *window, int count, const char **names) {
    Viewer *viewer = glfwGetWindowUserPointer(window);
    Paths paths = {0};
    Error error;
    bool ok = true;
    for (int i = 0; ok && i < count; i++)
        ok = paths_add(&paths, path_from_user(names[i]).text, &error);
    if (ok)
        files_open(viewer, &paths);
    else
        viewer_tell_error(viewer, &error, false);
    paths_free(&paths);
}

void files_attach(Viewer *viewer) {
    glfwSetDropCallback(viewer->window, on_drop);
}

// The settings and the look stay. The grid may change, so the camera is placed anew.
static bool order_more(Viewer *viewer, const Paths *more, Error *error) {
    const Visit *visit = &viewer->visit;
    Options *options = add_options(viewer, error);
    if (!options)
        return false;
    Options now = settings_now(viewer).options;
    options->load = now.load;
    options->load.names = NULL;
    if (now.load.dates && !text_same(now.load.dates, "auto"))
        options->load.dates = NULL;
    options->view = now.view;
    options->view.eye[0] = options->view.target[0] = NAN;
    options->view.view.size = view_defaults().view.size;
    options->view.view.position = now.maps.count + 1;
    if (!material_files_copy(&options->view.materials, &now.view.materials, error))
        return false;
    if (!paths_add_all(&options->maps, &now.maps, error) ||
        !paths_add_all(&options->maps, more, error))
        return false;
    if (!paths_add_all(&options->scene_extras, &visit->source->scene_extras, error) ||
        !options_check(options, error))
        return false;
    loading_order(viewer, LOAD_FIRST, options);
    viewer->loading.waiting.scene = visit->scene;
    viewer->loading.waiting.drawing = visit->drawing;
    return true;
}

static void take_answer(Viewer *viewer, const Paths *chosen) {
    const Project *project = viewer->visit.project;
    if (!viewer->dialog_adds || !project ||
        project->request.maps.count == 0) { // the demo gives way
        files_open(viewer, chosen);
        return;
    }
    Error error;
    if (chosen->count > 0 && ruler_may_discard(viewer, DEED_OPEN) &&
        !order_more(viewer, chosen, &error))
        viewer_tell_error(viewer, &error, true);
}

static void ask(Viewer *viewer, bool adds) {
    if (dialog_is_open(&viewer->dialog) || !ruler_may_discard(viewer, DEED_OPEN))
        return;
    viewer->dialog_adds = adds;
    const Paths *maps =
        viewer->visit.project ? &viewer->visit.project->request.maps : &viewer->launch->maps;
    Error error;
    if (!dialog_open(&viewer->dialog, adds ? "Add heightmaps" : "Open heightmaps or a scene",
                     maps->count > 0 ? maps->items[0] : "here", &error))
        viewer_tell_error(viewer, &error, false);
}

void files_ask(Viewer *viewer) {
    ask(viewer, false);
}

void files_ask_for_more(Viewer *viewer) {
    ask(viewer, true);
}

void files_update(Viewer *viewer) {
    if (dialog_is_open(&viewer->dialog))
        ruler_prolong_warning(&viewer->ruler, DEED_OPEN);
    Paths chosen = {0};
    Error error;
    if (dialog_poll(&viewer->dialog, &chosen, &error))
        take_answer(viewer, &chosen);
    else
        viewer_tell_error(viewer, &error, false);
    paths_free(&chosen);
}

void files_free(Viewer *viewer) {
    for (size_t i = 0; i < viewer->opened_count; i++) {
        options_free(viewer->opened[i]);
        free(viewer->opened[i]);
    }
    free(viewer->opened);
}
