// The window on the desktop: its title, its scale, and full screen.
#include "options/printer.h"
#include "ui/map_names.h"
#include "viewer/state.h"

enum { TITLE_LETTERS = 40 };

void screen_name_maps(Viewer *viewer) {
    const Project *project = viewer->visit.project;
    const Terrain *terrain = &project->terrain;
    int last = terrain->map_count - 1;
    char names[MESSAGE_SIZE] = "", title[2 * MESSAGE_SIZE] = "";
    if (project->request.maps.count > 0) {
        text_append(names, sizeof names, "%s", map_name_cut(terrain, 0, TITLE_LETTERS).text);
        if (last > 0)
            text_append(names, sizeof names, " to %s",
                        map_name_cut(terrain, last, TITLE_LETTERS).text);
        if (last > 1)
            text_append(names, sizeof names, " (%d maps)", terrain->map_count);
        text_append(names, sizeof names, " - ");
    }
    for (const char *at = names; *at;) { // GLFW wants UTF-8, which a file's name need not be
        uint32_t character = text_next_character(&at);
        text_append(title, sizeof title, "%s",
                    text_of_character(character < ' ' ? '?' : character).text);
    }
    text_append(title, sizeof title, "terramorph");
    glfwSetWindowTitle(viewer->window, title);
}

float screen_system_scale(const Viewer *viewer) {
    float scale;
    glfwGetWindowContentScale(viewer->window, &scale, NULL);
    return scale > 0 ? scale : 1;
}

void screen_take_size(Viewer *viewer, const Options *source) {
    GLFWwindow *window = viewer->window;
    if (source == viewer->launch || option_is_default(option_named("--size"), source) ||
        glfwGetWindowMonitor(window) || glfwGetWindowAttrib(window, GLFW_MAXIMIZED))
        return;
    Size units, pixels;
    glfwGetWindowSize(window, &units.width, &units.height);
    glfwGetFramebufferSize(window, &pixels.width, &pixels.height);
    float times = screen_system_scale(viewer) * (float)max_int(units.width, 1) /
                  (float)max_int(pixels.width, 1);
    Size wanted = source->view.view.size;
    glfwSetWindowSize(window, max_int((int)lroundf(times * (float)wanted.width), 1),
                      max_int((int)lroundf(times * (float)wanted.height), 1));
}

float screen_scale(const Viewer *viewer) {
    Size size;
    glfwGetFramebufferSize(viewer->window, &size.width, &size.height);
    return panel_scale(size, screen_system_scale(viewer));
}

// The one that has the most of the window. Wayland does not tell where that is, and gives the
// first.
static GLFWmonitor *monitor_under(Region window) {
    int count = 0;
    GLFWmonitor **monitors = glfwGetMonitors(&count);
    GLFWmonitor *best = glfwGetPrimaryMonitor();
    size_t most = 0;
    for (int i = 0; i < count; i++) {
        const GLFWvidmode *mode = glfwGetVideoMode(monitors[i]);
        if (!mode)
            continue;
        Region screen = {.cols = mode->width, .rows = mode->height};
        glfwGetMonitorPos(monitors[i], &screen.col, &screen.row);
        Region shared = region_overlap(window, screen);
        if (area_of(shared.cols, shared.rows) > most) {
            most = area_of(shared.cols, shared.rows);
            best = monitors[i];
        }
    }
    return best;
}

void screen_toggle_full(Viewer *viewer) {
    Region *was = &viewer->windowed;
    if (glfwGetWindowMonitor(viewer->window)) {
        glfwSetWindowMonitor(viewer->window, NULL, was->col, was->row, was->cols, was->rows,
                             GLFW_DONT_CARE);
        return;
    }
    glfwGetWindowPos(viewer->window, &was->col, &was->row);
    glfwGetWindowSize(viewer->window, &was->cols, &was->rows);
    GLFWmonitor *monitor = monitor_under(*was);
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (mode)
        glfwSetWindowMonitor(viewer->window, monitor, 0, 0, mode->width, mode->height,
                             mode->refreshRate);
}
