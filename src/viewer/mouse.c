// The mouse: looking, orbiting, panning, zooming, and the timeline bar.
#include "ui/timeline_bar.h"
#include "viewer/state.h"

static const double LOOK_RAD_PER_UNIT = 0.0025, ORBIT_RAD_PER_UNIT = 0.005;

// More than 1 where the system counts a HiDPI window in points.
static double pixels_per_unit(const Viewer *viewer) {
    int width, height;
    glfwGetWindowSize(viewer->window, &width, &height);
    return width > 0 ? (double)viewer->visit.view.size.width / width : 1;
}

Point mouse_pixel(const Viewer *viewer) {
    if (viewer->mouse.is_captured)
        return (Point){(float)viewer->visit.view.size.width / 2,
                       (float)viewer->visit.view.size.height / 2};
    double scale = pixels_per_unit(viewer);
    return (Point){(float)(viewer->mouse.x * scale), (float)(viewer->mouse.y * scale)};
}

static Point mouse_point(const Viewer *viewer) {
    Point pixel = mouse_pixel(viewer);
    return (Point){pixel.x / viewer->canvas.scale, pixel.y / viewer->canvas.scale};
}

void mouse_capture(Viewer *viewer, bool captured) {
    glfwSetInputMode(viewer->window, GLFW_CURSOR,
                     captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    viewer->mouse = (Mouse){.is_captured = captured}; // the next report may come from anywhere
}

static void drag_timeline(Viewer *viewer) {
    TimelineBar bar = timeline_bar_layout(&viewer->canvas, &viewer->visit.timeline);
    timeline_seek(&viewer->visit.timeline,
                  timeline_bar_position(&bar, &viewer->visit.timeline, mouse_point(viewer).x));
}

static void drag(Viewer *viewer, Drag kind, double right, double down) {
    if (kind == DRAG_NONE)
        return;
    if (kind == DRAG_TIMELINE) {
        drag_timeline(viewer);
        return;
    }
    Pilot pilot = visit_steer(&viewer->visit, kind == DRAG_PAN);
    double scale = pixels_per_unit(viewer);
    if (kind == DRAG_LOOK)
        camera_turn(pilot.camera, right * LOOK_RAD_PER_UNIT, -down * LOOK_RAD_PER_UNIT);
    else if (kind == DRAG_ORBIT)
        camera_orbit(pilot.camera, right * ORBIT_RAD_PER_UNIT, -down * ORBIT_RAD_PER_UNIT);
    else
        pilot_pan(&pilot, viewer->visit.view.size, right * scale, down * scale);
}

static void on_move(GLFWwindow *window, double x, double y) {
    Viewer *viewer = glfwGetWindowUserPointer(window);
    Mouse was = viewer->mouse;
    viewer->mouse.x = x;
    viewer->mouse.y = y;
    viewer->mouse.is_known = true;
    if (was.is_known)
        drag(viewer, was.is_captured ? DRAG_LOOK : was.drag, x - was.x, y - was.y);
    viewer->needs_frame = true; // the readout follows the pointer
}

static void on_enter(GLFWwindow *window, int entered) {
    Viewer *viewer = glfwGetWindowUserPointer(window);
    viewer->mouse.is_outside = !entered;
    viewer->needs_frame = true;
}

static Drag drag_for(const Viewer *viewer, int button, int modifiers) {
    if (button == GLFW_MOUSE_BUTTON_RIGHT || (modifiers & GLFW_MOD_ALT) || viewer->visit.walking)
        return DRAG_LOOK;
    if (button == GLFW_MOUSE_BUTTON_MIDDLE || (modifiers & GLFW_MOD_SHIFT))
        return DRAG_PAN;
    return DRAG_ORBIT;
}

static void press(Viewer *viewer, int button, int modifiers) {
    Mouse *mouse = &viewer->mouse;
    if (!mouse->is_known)
        glfwGetCursorPos(viewer->window, &mouse->x, &mouse->y);
    mouse->is_known = true;
    mouse->drag_button = button;
    TimelineBar bar = timeline_bar_layout(&viewer->canvas, &viewer->visit.timeline);
    Point at = mouse_point(viewer);
    if (button != GLFW_MOUSE_BUTTON_LEFT || !rect_contains(bar.panel, at)) {
        mouse->drag = drag_for(viewer, button, modifiers);
        Pilot pilot = visit_pilot(&viewer->visit);
        pilot_focus(&pilot);
    } else if (rect_contains(bar.button, at)) {
        viewer->visit.timeline.playing = !viewer->visit.timeline.playing;
    } else if (at.x < bar.track.x + bar.track.width + 16) {
        mouse->drag = DRAG_TIMELINE;
        drag_timeline(viewer);
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    Viewer *viewer = glfwGetWindowUserPointer(window);
    if (!viewer->visit.project)
        return;
    if (action == GLFW_PRESS && viewer->mouse.drag == DRAG_NONE && !viewer->mouse.is_captured)
        press(viewer, button, modifiers);
    else if (action == GLFW_RELEASE && button == viewer->mouse.drag_button)
        viewer->mouse.drag = DRAG_NONE;
    viewer->needs_frame = true;
}

static void on_wheel(GLFWwindow *window, double sideways, double notches) {
    (void)sideways;
    Viewer *viewer = glfwGetWindowUserPointer(window);
    if (!viewer->visit.project || viewer->visit.walking)
        return;
    Point at = mouse_pixel(viewer);
    Pilot pilot = visit_steer(&viewer->visit, true);
    pilot_zoom(&pilot, viewer->visit.view.size, at.x, at.y, notches);
    viewer->needs_frame = true;
}

void mouse_attach(Viewer *viewer) {
    glfwGetCursorPos(viewer->window, &viewer->mouse.x, &viewer->mouse.y);
    glfwSetCursorPosCallback(viewer->window, on_move);
    glfwSetMouseButtonCallback(viewer->window, on_button);
    glfwSetCursorEnterCallback(viewer->window, on_enter);
    glfwSetScrollCallback(viewer->window, on_wheel);
}
