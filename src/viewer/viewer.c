// Opens and closes the window, and turns viewer/frame.c in a loop.
#include "viewer/viewer.h"

#include "base/memory.h"
#include "render/context/window.h"
#include "viewer/overlay/overlay.h"

static const double BAD_FILE_S = 0.5;     // in which most bad files are found
static const double WORKER_GRACE_S = 0.3; // to hear a cancel, when the window closes

static bool has_left_a_worker;

static void on_exposed(GLFWwindow *window) {
    Viewer *viewer = glfwGetWindowUserPointer(window);
    viewer->needs_frame = true;
}

static void on_resized(GLFWwindow *window, int width, int height) {
    (void)width, (void)height;
    on_exposed(window);
}

static void on_minimised(GLFWwindow *window, int minimised) {
    (void)minimised;
    on_exposed(window);
}

static void on_close(GLFWwindow *window) {
    viewer_quit(glfwGetWindowUserPointer(window));
}

static bool open_window(Viewer *viewer, Error *error) {
    Size size = viewer->launch->view.view.size;
    viewer->window = window_open(size.width, size.height, error);
    if (!viewer->window)
        return false;
    glfwSwapInterval(1);
    glfwSetWindowUserPointer(viewer->window, viewer);
    glfwSetWindowRefreshCallback(viewer->window, on_exposed);
    glfwSetFramebufferSizeCallback(viewer->window, on_resized);
    glfwSetWindowIconifyCallback(viewer->window, on_minimised);
    glfwSetWindowCloseCallback(viewer->window, on_close);
    keys_attach(viewer);
    mouse_attach(viewer);
    files_attach(viewer);
    viewer->quality = quality_for(FOR_WINDOW);
    return canvas_create(&viewer->canvas, error);
}

// With no window to be had, a bad file is still the first thing to put right.
static void prefer_error_of_maps(Viewer *viewer, Error *error) {
    Loading *loading = &viewer->loading;
    if (!loading->opening.is_started || !task_wait(&loading->opening.task, BAD_FILE_S))
        return;
    project_close(opening_finish(&loading->opening, error));
}

static bool start(Viewer *viewer, Error *error) {
    bool has_display = window_connect(error);
    if (!loading_launch(viewer, error))
        return false;
    if (has_display && open_window(viewer, error))
        return true;
    prefer_error_of_maps(viewer, error);
    return false;
}

Viewer *viewer_open(const Options *options, const Voice *voice, Error *error) {
    Viewer *viewer = allocate(1, sizeof *viewer, error);
    if (!viewer)
        return NULL;
    viewer->launch = options;
    viewer->ruler.selected = NO_SHAPE;
    viewer->dock.tab = panel_first_tab(viewer);
    viewer->voice = voice;
    if (start(viewer, error))
        return viewer;
    viewer_close(viewer);
    return NULL;
}

static bool stop_workers(Viewer *viewer) {
    Opening *opening = &viewer->loading.opening;
    viewer->loading.log.progress.is_cancelled = true;
    measurer_cancel(&viewer->measurer);
    if (opening->is_started && !task_wait(&opening->task, WORKER_GRACE_S))
        return false;
    return !measurer_is_busy(&viewer->measurer) ||
           task_wait(&viewer->measurer.task, WORKER_GRACE_S);
}

void viewer_close(Viewer *viewer) {
    if (!viewer)
        return;
    dialog_close(&viewer->dialog);
    screenshot_finish(viewer);
    if (viewer->visit.project) { // one that was asked for at the last moment
        screenshot_update(viewer);
        screenshot_finish(viewer);
    }
    if (!stop_workers(viewer)) {
        has_left_a_worker = true; // and with it all that it may touch
        return;
    }
    canvas_free(&viewer->canvas);
    renderer_free(viewer->renderer);
    window_disconnect();
    loading_free(&viewer->loading);
    measurer_free(&viewer->measurer);
    ruler_free(&viewer->ruler);
    project_close(viewer->visit.project);
    hotspots_free(&viewer->hotspots);
    files_free(viewer);
    paths_free(&viewer->texts);
    free(viewer);
}

bool viewer_left_a_worker(void) {
    return has_left_a_worker;
}

static bool loop(Viewer *viewer, Error *error) {
    while (!glfwWindowShouldClose(viewer->window)) {
        double idle_s;
        if (!viewer_frame(viewer, &idle_s, error))
            return false;
        if (idle_s > 0)
            glfwWaitEventsTimeout(idle_s);
        else
            glfwPollEvents();
    }
    if (viewer->loading.is_stranded)
        *error = viewer->loading.failure;
    return !viewer->loading.is_stranded;
}

bool viewer_run(const Options *options, const Voice *voice, Error *error) {
    Viewer *viewer = viewer_open(options, voice, error);
    if (!viewer)
        return false;
    bool ok = loop(viewer, error);
    viewer_close(viewer);
    return ok;
}
