// F12. A picture of `render`'s quality takes seconds with no GPU, so a worker draws it, with an
// OpenGL context and a renderer of its own.
#include "jobs/still.h"
#include "render/context/window.h"
#include "viewer/state.h"

static Path unused_name(void) {
    Path path;
    int number = 0;
    do
        snprintf(path.text, sizeof path.text, "terramorph-%04d.png", ++number);
    while (file_name_is_taken(path.text));
    return path;
}

static bool draw_and_write(Screenshot *shot, Painter *painter, Outputs *outputs, Error *error) {
    painter->renderer = renderer_create(&shot->project->scenery, error);
    if (!painter->renderer || !canvas_create(painter->canvas, error))
        return false;
    if (!renderer_read_shaders(painter->renderer, shot->shaders, SHADERS_STRICT, error))
        return false;
    if (!still_write(painter, &shot->view, shot->path.text, outputs, error))
        return false;
    return outputs_commit(outputs, error);
}

static void work(void *context) {
    Screenshot *shot = context;
    GLFWwindow *before = glfwGetCurrentContext(); // the window's, if there was no thread to be had
    glfwMakeContextCurrent(shot->context);
    Canvas canvas = {0};
    Painter painter = {
        .project = shot->project, .quality = quality_for(FOR_SCREENSHOT), .canvas = &canvas};
    Outputs outputs = {0};
    shot->is_ok = draw_and_write(shot, &painter, &outputs, &shot->error);
    outputs_discard(&outputs);
    canvas_free(&canvas);
    renderer_free(painter.renderer);
    glfwMakeContextCurrent(before);
}

static bool is_ready(const Viewer *viewer) {
    const Visit *visit = &viewer->visit;
    const Terrain *terrain = &visit->project->terrain;
    if (terrain->is_preview || viewer->ruler.is_ahead || viewer->loading.incoming)
        return false;
    return measurer_has_served(&viewer->measurer, &visit->view, terrain);
}

static void start(Viewer *viewer) {
    Screenshot *shot = &viewer->screenshot;
    *shot = (Screenshot){.project = viewer->visit.project,
                         .view = viewer->visit.view,
                         .shaders = viewer->shaders.folder,
                         .path = unused_name()};
    shot->context = window_open_spare(&shot->error);
    if (shot->context)
        task_start(&shot->task, work, shot);
    else
        viewer_tell_error(viewer, &shot->error, false);
}

void screenshot_finish(Viewer *viewer) {
    Screenshot *shot = &viewer->screenshot;
    if (!shot->context)
        return;
    task_finish(&shot->task);
    glfwDestroyWindow(shot->context);
    shot->context = NULL;
    if (shot->is_ok)
        viewer_tell_saved(viewer, shot->path.text);
    else
        viewer_tell_error(viewer, &shot->error, false);
}

void screenshot_update(Viewer *viewer) {
    Screenshot *shot = &viewer->screenshot;
    if (shot->context && shot->task.is_done)
        screenshot_finish(viewer);
    if (shot->is_wanted && !shot->context && is_ready(viewer))
        start(viewer);
}
