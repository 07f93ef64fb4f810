// The mouse: looking, orbiting, panning, zooming, and the timeline bar.
#include "ui/timeline_bar.h"
#include "viewer/state.h"

static const double LOOK_RAD_PER_UNIT = 0.0025, ORBIT_RAD_PER_UNIT = 0.005;

// More than 1 where the system counts a HiDPI window in points.
static double pixels_per_unit(const App *app) {
    int width, height;
    glfwGetWindowSize(app->window, &width, &height);
    return width > 0 ? (double)app->view.size.width / width : 1;
}

Point mouse_pixel(const App *app) {
    if (app->mouse.is_captured)
        return (Point){(float)app->view.size.width / 2, (float)app->view.size.height / 2};
    double scale = pixels_per_unit(app);
    return (Point){(float)(app->mouse.x * scale), (float)(app->mouse.y * scale)};
}

static Point mouse_point(const App *app) {
    Point pixel = mouse_pixel(app);
    return (Point){pixel.x / app->canvas.scale, pixel.y / app->canvas.scale};
}

void mouse_capture(App *app, bool captured) {
    glfwSetInputMode(app->window, GLFW_CURSOR,
                     captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    app->mouse = (Mouse){.is_captured = captured}; // the next report may come from anywhere
}

static void drag_timeline(App *app) {
    TimelineBar bar = timeline_bar_layout(&app->canvas);
    timeline_seek(&app->timeline,
                  timeline_bar_position(&bar, app->timeline.map_count, mouse_point(app).x));
}

static void drag(App *app, Drag kind, double right, double down) {
    Pilot pilot = app_pilot(app);
    double scale = pixels_per_unit(app);
    if (kind == DRAG_TIMELINE)
        drag_timeline(app);
    else if (kind == DRAG_LOOK)
        camera_turn(app_take_camera(app), right * LOOK_RAD_PER_UNIT, -down * LOOK_RAD_PER_UNIT);
    else if (kind == DRAG_ORBIT)
        camera_orbit(app_take_camera(app), right * ORBIT_RAD_PER_UNIT, -down * ORBIT_RAD_PER_UNIT);
    else if (kind == DRAG_PAN)
        pilot_pan(&pilot, app->view.size, right * scale, down * scale);
}

static void on_move(GLFWwindow *window, double x, double y) {
    App *app = glfwGetWindowUserPointer(window);
    Mouse was = app->mouse;
    app->mouse.x = x;
    app->mouse.y = y;
    app->mouse.is_known = true;
    if (was.is_known)
        drag(app, was.is_captured ? DRAG_LOOK : was.drag, x - was.x, y - was.y);
    app->needs_frame = true; // the readout follows the pointer
}

static void on_enter(GLFWwindow *window, int entered) {
    App *app = glfwGetWindowUserPointer(window);
    app->mouse.is_outside = !entered;
    app->needs_frame = true;
}

static Drag drag_for(const App *app, int button, int modifiers) {
    if (button == GLFW_MOUSE_BUTTON_RIGHT || (modifiers & GLFW_MOD_ALT) || app->walking)
        return DRAG_LOOK;
    return button == GLFW_MOUSE_BUTTON_MIDDLE || (modifiers & GLFW_MOD_SHIFT) ? DRAG_PAN
                                                                              : DRAG_ORBIT;
}

static void press(App *app, int button, int modifiers) {
    Mouse *mouse = &app->mouse;
    if (!mouse->is_known)
        glfwGetCursorPos(app->window, &mouse->x, &mouse->y);
    mouse->is_known = true;
    mouse->drag_button = button;
    TimelineBar bar = timeline_bar_layout(&app->canvas);
    Point at = mouse_point(app);
    if (button != GLFW_MOUSE_BUTTON_LEFT || !rect_contains(bar.panel, at)) {
        mouse->drag = drag_for(app, button, modifiers);
        Pilot pilot = app_pilot(app);
        pilot_focus(&pilot);
    } else if (rect_contains(bar.button, at)) {
        app->timeline.playing = !app->timeline.playing;
    } else if (at.x < bar.track.x + bar.track.width + 16) {
        mouse->drag = DRAG_TIMELINE;
        drag_timeline(app);
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    App *app = glfwGetWindowUserPointer(window);
    if (action == GLFW_PRESS && app->mouse.drag == DRAG_NONE && !app->mouse.is_captured)
        press(app, button, modifiers);
    else if (action == GLFW_RELEASE && button == app->mouse.drag_button)
        app->mouse.drag = DRAG_NONE;
    app->needs_frame = true;
}

static void on_wheel(GLFWwindow *window, double sideways, double notches) {
    (void)sideways;
    App *app = glfwGetWindowUserPointer(window);
    if (app->walking)
        return;
    Point at = mouse_pixel(app);
    Pilot pilot = app_pilot(app);
    pilot_zoom(&pilot, app->view.size, at.x, at.y, notches);
    app->needs_frame = true;
}

void mouse_attach(App *app) {
    glfwGetCursorPos(app->window, &app->mouse.x, &app->mouse.y);
    glfwSetCursorPosCallback(app->window, on_move);
    glfwSetMouseButtonCallback(app->window, on_button);
    glfwSetCursorEnterCallback(app->window, on_enter);
    glfwSetScrollCallback(app->window, on_wheel);
}
