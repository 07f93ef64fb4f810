// The mouse: it goes to the overlay's hotspots first, and otherwise looks, orbits, pans and zooms.
#include "viewer/state.h"

static const double LOOK_RAD_PER_UNIT = 0.0025, ORBIT_RAD_PER_UNIT = 0.005;
static const double CLICK_POINTS = 3; // that the mouse may slip in a click, or between two
static const double DOUBLE_CLICK_S = 0.4, TIP_S = 0.6;
static const double PACE_PER_NOTCH = 1.25, MOST_PACE = 64;
static const double APPROACH = 0.4; // of the distance, that a double click leaves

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
    return (Point){(float)(viewer->mouse.at.x * scale), (float)(viewer->mouse.at.y * scale)};
}

Point mouse_point(const Viewer *viewer) {
    Point pixel = mouse_pixel(viewer);
    return (Point){pixel.x / viewer->canvas.scale, pixel.y / viewer->canvas.scale};
}

static bool is_free(const Mouse *mouse) {
    return mouse->is_known && !mouse->is_outside && mouse->drag == DRAG_NONE && !mouse->is_captured;
}

const Hotspot *mouse_hotspot(const Viewer *viewer) {
    if (viewer->mouse.drag == DRAG_HOTSPOT)
        return &viewer->mouse.grabbed;
    return is_free(&viewer->mouse) ? hotspots_at(&viewer->hotspots, mouse_point(viewer), false)
                                   : NULL;
}

bool mouse_is_on_picture(const Viewer *viewer) {
    const Hotspot *hotspot = mouse_hotspot(viewer);
    if (hotspot)
        return hotspot->shows_ground;
    return viewer->mouse.is_captured || is_free(&viewer->mouse);
}

bool mouse_pick(const Viewer *viewer, Vec3 *hit) {
    Point pixel = mouse_pixel(viewer);
    return scenery_pick_pixel(&viewer->visit.project->scenery, &viewer->visit.view,
                              (Xy){pixel.x, pixel.y}, hit);
}

void mouse_capture(Viewer *viewer, bool captured) {
    glfwSetInputMode(viewer->window, GLFW_CURSOR,
                     captured ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
    viewer->mouse = (Mouse){.is_captured = captured}; // the next report may come from anywhere
}

static bool is_near(const Viewer *viewer, Xy place) {
    Xy at = viewer->mouse.at;
    double pixels = hypot(at.x - place.x, at.y - place.y) * pixels_per_unit(viewer);
    return pixels <= CLICK_POINTS * viewer->canvas.scale;
}

// Moving

static void steer(Viewer *viewer, Drag kind, Xy from) {
    double right = viewer->mouse.at.x - from.x, down = viewer->mouse.at.y - from.y;
    Pilot pilot = visit_steer(&viewer->visit, kind == DRAG_PAN);
    double scale = pixels_per_unit(viewer);
    if (kind == DRAG_LOOK)
        camera_turn(pilot.camera, right * LOOK_RAD_PER_UNIT, -down * LOOK_RAD_PER_UNIT);
    else if (kind == DRAG_ORBIT)
        pilot_orbit(&pilot, right * ORBIT_RAD_PER_UNIT, -down * ORBIT_RAD_PER_UNIT);
    else
        pilot_pan(&pilot, viewer->visit.view.size, right * scale, down * scale);
}

// Nothing follows the left button until it is plain that this is no click.
static void drag(Viewer *viewer, Xy from) {
    Mouse *mouse = &viewer->mouse;
    if (!mouse->has_moved) {
        if (mouse->drag_button == GLFW_MOUSE_BUTTON_LEFT && is_near(viewer, mouse->pressed_at))
            return;
        mouse->has_moved = true;
        from = mouse->pressed_at;
    }
    if (mouse->drag != DRAG_HOTSPOT)
        steer(viewer, mouse->drag, from);
    else if (mouse->grabbed.on_drag)
        mouse->grabbed.on_drag(viewer, &mouse->grabbed);
    mouse->has_dragged = true;
}

static void on_move(GLFWwindow *window, double x, double y) {
    Viewer *viewer = glfwGetWindowUserPointer(window);
    Mouse *mouse = &viewer->mouse;
    Xy from = mouse->at;
    bool was_known = mouse->is_known;
    mouse->at = (Xy){x, y};
    mouse->is_known = true;
    mouse->tip_s = glfwGetTime() + TIP_S;
    if (!viewer->visit.project)
        return;
    if (was_known && mouse->is_captured)
        steer(viewer, DRAG_LOOK, from);
    else if (was_known && mouse->drag != DRAG_NONE)
        drag(viewer, from);
    viewer->needs_frame = true; // the readout follows the pointer
}

static void on_enter(GLFWwindow *window, int entered) {
    Viewer *viewer = glfwGetWindowUserPointer(window);
    viewer->mouse.is_outside = !entered;
    viewer->needs_frame = true;
}

// Buttons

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
        glfwGetCursorPos(viewer->window, &mouse->at.x, &mouse->at.y);
    mouse->is_known = true;
    mouse->drag_button = button;
    mouse->pressed_at = mouse->at;
    mouse->has_moved = mouse->has_dragged = false;
    mouse->tip_s = INFINITY;
    const Hotspot *hotspot = hotspots_at(&viewer->hotspots, mouse_point(viewer), false);
    if (button != GLFW_MOUSE_BUTTON_LEFT || !hotspot) {
        field_commit(viewer);
        mouse->drag = drag_for(viewer, button, modifiers);
        Pilot pilot = visit_pilot(&viewer->visit);
        pilot_focus(&pilot);
        return;
    }
    mouse->drag = DRAG_HOTSPOT;
    mouse->grabbed = *hotspot;
    if (!field_holds(viewer, hotspot))
        field_commit(viewer);
    if (mouse->grabbed.on_press)
        mouse->grabbed.on_press(viewer, &mouse->grabbed);
}

static void go_there(Viewer *viewer) {
    Visit *visit = &viewer->visit;
    Vec3 hit;
    if (!mouse_pick(viewer, &hit))
        return;
    Pilot pilot = visit_pilot(visit);
    if (visit->walking && pilot_finds_too_steep(&pilot, hit)) {
        viewer_flash(viewer, "too steep");
        return;
    }
    Vec3 eye = visit->view.camera.eye;
    double away_m =
        visit_is_from_top(visit) ? eye.y - pilot.bounds.high.y : vec3_length(vec3_sub(hit, eye));
    visit_fly_to(visit, hit, APPROACH * away_m);
}

// Events are read between frames, so a slow frame parts two clicks by its own time.
static bool is_second_click(Viewer *viewer) {
    Mouse *mouse = &viewer->mouse;
    double now_s = glfwGetTime();
    bool is_second = mouse->clicked_s > 0 && is_near(viewer, mouse->clicked_at) &&
                     now_s - mouse->clicked_s < DOUBLE_CLICK_S + viewer->frame_seconds;
    mouse->clicked_at = mouse->at;
    mouse->clicked_s = is_second ? 0 : now_s;
    return is_second;
}

static void click_ground(Viewer *viewer) {
    bool is_second = is_second_click(viewer);
    if (viewer->ruler.is_on && is_second)
        ruler_finish(viewer);
    else if (viewer->ruler.is_on)
        ruler_add_point(viewer);
    else if (is_second)
        go_there(viewer);
    else
        ruler_click_shape(viewer);
}

static void release(Viewer *viewer) {
    Mouse *mouse = &viewer->mouse;
    Drag was = mouse->drag;
    mouse->drag = DRAG_NONE;
    if (mouse->has_moved || mouse->drag_button != GLFW_MOUSE_BUTTON_LEFT)
        return;
    if (was != DRAG_HOTSPOT)
        click_ground(viewer);
    else if (mouse->grabbed.on_click)
        mouse->grabbed.on_click(viewer, &mouse->grabbed);
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers) {
    Viewer *viewer = glfwGetWindowUserPointer(window);
    const Mouse *mouse = &viewer->mouse;
    bool is_left_press = button == GLFW_MOUSE_BUTTON_LEFT && action == GLFW_PRESS;
    if (viewer->loading.is_stranded && is_left_press)
        files_ask(viewer);
    if (!viewer->visit.project)
        return;
    if (mouse->is_captured && is_left_press)
        click_ground(viewer);
    else if (!mouse->is_captured && action == GLFW_PRESS && mouse->drag == DRAG_NONE)
        press(viewer, button, modifiers);
    else if (action == GLFW_RELEASE && mouse->drag != DRAG_NONE && button == mouse->drag_button)
        release(viewer);
    viewer->needs_frame = true;
}

static void change_pace(Viewer *viewer, double notches) {
    double *pace = &viewer->visit.pace;
    *pace = clamp((*pace > 0 ? *pace : 1) * pow(PACE_PER_NOTCH, notches), 1 / MOST_PACE, MOST_PACE);
    viewer_flash(viewer, "Flying speed %.3g×", *pace);
}

static void on_wheel(GLFWwindow *window, double sideways, double notches) {
    (void)sideways;
    Viewer *viewer = glfwGetWindowUserPointer(window);
    if (!viewer->visit.project)
        return;
    viewer->needs_frame = true;
    const Hotspot *hotspot = hotspots_at(&viewer->hotspots, mouse_point(viewer), true);
    if (hotspot && is_free(&viewer->mouse)) {
        hotspot->on_wheel(viewer, notches);
    } else if (viewer->visit.walking) {
        return;
    } else if (viewer->mouse.drag == DRAG_LOOK) {
        change_pace(viewer, notches);
    } else {
        Point at = mouse_pixel(viewer);
        Pilot pilot = visit_steer(&viewer->visit, true);
        pilot_zoom(&pilot, viewer->visit.view.size, at.x, at.y, notches);
    }
}

void mouse_attach(Viewer *viewer) {
    glfwGetCursorPos(viewer->window, &viewer->mouse.at.x, &viewer->mouse.at.y);
    glfwSetCursorPosCallback(viewer->window, on_move);
    glfwSetMouseButtonCallback(viewer->window, on_button);
    glfwSetCursorEnterCallback(viewer->window, on_enter);
    glfwSetScrollCallback(viewer->window, on_wheel);
}
