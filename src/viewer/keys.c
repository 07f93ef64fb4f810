// The keyboard. One table says what each key does, for the input and for the help.
#include <string.h>

#include "base/memory.h"
#include "viewer/state.h"

static const double SPEED_STEP = 1.25, SCRUB_PER_S = 0.5, SUN_DEG_PER_S = 40;

static bool is_down(const Viewer *viewer, int key) {
    return viewer->held[key] || viewer->tapped[key];
}

// 1, -1, or 0 for both or neither.
static double axis(const Viewer *viewer, int positive, int negative) {
    return is_down(viewer, positive) - is_down(viewer, negative);
}

static bool is_fast(const Viewer *viewer) {
    return is_down(viewer, GLFW_KEY_LEFT_SHIFT) || is_down(viewer, GLFW_KEY_RIGHT_SHIFT);
}

static void move(Viewer *viewer, double seconds) {
    Vec3 way = {axis(viewer, GLFW_KEY_D, GLFW_KEY_A), axis(viewer, GLFW_KEY_E, GLFW_KEY_Q),
                axis(viewer, GLFW_KEY_W, GLFW_KEY_S)};
    Pilot pilot = visit_steer(&viewer->visit, false);
    pilot_move(&pilot, way, is_fast(viewer), seconds);
}

static void scrub(Viewer *viewer, double seconds) {
    Timeline *timeline = &viewer->visit.timeline;
    double rate = SCRUB_PER_S * (is_fast(viewer) ? 4 : 1);
    double step = axis(viewer, GLFW_KEY_RIGHT, GLFW_KEY_LEFT) * rate * seconds;
    timeline_seek(timeline, timeline->position + step);
}

static void move_sun(Viewer *viewer, double seconds) {
    double *sun_deg = viewer->visit.view.sun_deg;
    double step = SUN_DEG_PER_S * seconds;
    sun_deg[0] = fmod(sun_deg[0] + axis(viewer, GLFW_KEY_L, GLFW_KEY_J) * 2 * step + 360, 360);
    sun_deg[1] = clamp(sun_deg[1] + axis(viewer, GLFW_KEY_I, GLFW_KEY_K) * step, 0, 90);
}

static void change_speed(Viewer *viewer, int key) {
    timeline_scale_speed(&viewer->visit.timeline, key == GLFW_KEY_UP ? SPEED_STEP : 1 / SPEED_STEP);
}

static void jump(Viewer *viewer, int key) {
    int position = key - (key >= GLFW_KEY_KP_0 ? GLFW_KEY_KP_0 : GLFW_KEY_0);
    if (position <= viewer->visit.timeline.map_count + 1)
        timeline_seek(&viewer->visit.timeline, position);
}

static void toggle_pause(Viewer *viewer) {
    viewer->visit.timeline.playing = !viewer->visit.timeline.playing;
}

static void toggle_capture(Viewer *viewer) {
    mouse_capture(viewer, !viewer->mouse.is_captured);
}

static void toggle_walking(Viewer *viewer) {
    viewer->visit.walking = !viewer->visit.walking;
    if (!viewer->visit.walking)
        return;
    Pilot pilot = visit_steer(&viewer->visit, false);
    pilot_land(&pilot);
}

static void next_mode(Viewer *viewer) {
    Mode *mode = &viewer->visit.view.mode;
    do
        *mode = (Mode)((*mode + 1) % MODE_COUNT);
    while (!mode_suits(*mode, viewer->visit.timeline.map_count));
}

static void reframe(Viewer *viewer) {
    visit_frame(&viewer->visit, viewer->options->top);
}

static void print_view(Viewer *viewer) {
    viewer->wants_view_printed = true;
}

static void take_screenshot(Viewer *viewer) {
    viewer->wants_screenshot = true;
}

static void toggle_help(Viewer *viewer) {
    viewer->shows_help = !viewer->shows_help;
}

static void toggle_full_screen(Viewer *viewer) {
    Region *was = &viewer->windowed;
    if (glfwGetWindowMonitor(viewer->window)) {
        glfwSetWindowMonitor(viewer->window, NULL, was->col, was->row, was->cols, was->rows,
                             GLFW_DONT_CARE);
        return;
    }
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (!mode)
        return;
    glfwGetWindowPos(viewer->window, &was->col, &was->row);
    glfwGetWindowSize(viewer->window, &was->cols, &was->rows);
    glfwSetWindowMonitor(viewer->window, monitor, 0, 0, mode->width, mode->height,
                         mode->refreshRate);
}

static void escape(Viewer *viewer) {
    if (viewer->mouse.is_captured)
        mouse_capture(viewer, false);
    else if (loading_can_stop(viewer))
        viewer->loading.wants_to_stop = true;
    else
        glfwSetWindowShouldClose(viewer->window, GLFW_TRUE);
}

enum { KEYS_PER_BINDING = 20 };

// A row with no keys only describes what the mouse does.
typedef struct {
    const char *label, *help;
    int keys[KEYS_PER_BINDING];
    void (*while_held)(Viewer *, double seconds);
    void (*on_press)(Viewer *);
    void (*on_each_repeat)(Viewer *, int key);
    bool needs_no_maps; // it works while the first are still loading
} Binding;

#define TEN_FROM(key)                                                                              \
    key, (key) + 1, (key) + 2, (key) + 3, (key) + 4, (key) + 5, (key) + 6, (key) + 7, (key) + 8,   \
        (key) + 9

static const Binding bindings[] = {
    {"W A S D, Q E",
     "move; down, up",
     {GLFW_KEY_W, GLFW_KEY_A, GLFW_KEY_S, GLFW_KEY_D, GLFW_KEY_Q, GLFW_KEY_E},
     .while_held = move},
    {"Shift", .help = "move faster"},
    {"left drag", .help = "orbit"},
    {"right or Alt drag", .help = "look"},
    {"middle or Shift drag", .help = "pan"},
    {"wheel", .help = "zoom to the cursor"},
    {"drop files", .help = "open them"},
    {"Tab", "capture the mouse", {GLFW_KEY_TAB}, .on_press = toggle_capture},
    {"G", "walk or fly", {GLFW_KEY_G}, .on_press = toggle_walking},
    {"R", "frame the terrain", {GLFW_KEY_R}, .on_press = reframe},
    {"I J K L",
     "move the sun",
     {GLFW_KEY_I, GLFW_KEY_J, GLFW_KEY_K, GLFW_KEY_L},
     .while_held = move_sun},
    {"Space", "pause or play", {GLFW_KEY_SPACE}, .on_press = toggle_pause},
    {"Left, Right", "scrub", {GLFW_KEY_LEFT, GLFW_KEY_RIGHT}, .while_held = scrub},
    {"Up, Down, + -",
     "faster, slower morph",
     {GLFW_KEY_UP, GLFW_KEY_DOWN},
     .on_each_repeat = change_speed},
    {"0 to 9",
     "go to a position",
     {TEN_FROM(GLFW_KEY_0), TEN_FROM(GLFW_KEY_KP_0)},
     .on_each_repeat = jump},
    {"M", "next mode", {GLFW_KEY_M}, .on_press = next_mode},
    {"P", "print the view", {GLFW_KEY_P}, .on_press = print_view},
    {"F12", "screenshot", {GLFW_KEY_F12}, .on_press = take_screenshot},
    {"F, F11",
     "full screen",
     {GLFW_KEY_F, GLFW_KEY_F11},
     .on_press = toggle_full_screen,
     .needs_no_maps = true},
    {"H", "this help", {GLFW_KEY_H}, .on_press = toggle_help},
    {"Esc",
     "free mouse, stop load, quit",
     {GLFW_KEY_ESCAPE},
     .on_press = escape,
     .needs_no_maps = true},
};

static const Binding *binding_of(int key) {
    for (int i = 0; i < COUNT_OF(bindings); i++)
        for (int k = 0; k < KEYS_PER_BINDING; k++)
            if (bindings[i].keys[k] == key)
                return &bindings[i];
    return NULL;
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)scancode, (void)modifiers;
    Viewer *viewer = glfwGetWindowUserPointer(window);
    if (key <= 0)
        return;
    viewer->held[key] = action != GLFW_RELEASE;
    const Binding *binding = binding_of(key);
    bool is_heeded = viewer->visit.project || (binding && binding->needs_no_maps);
    if (!is_heeded || action == GLFW_RELEASE)
        return;
    if (action == GLFW_PRESS)
        viewer->tapped[key] = true;
    if (!binding)
        return;
    if (binding->on_press && action == GLFW_PRESS)
        binding->on_press(viewer);
    if (binding->on_each_repeat)
        binding->on_each_repeat(viewer, key);
    viewer->needs_frame = true;
}

// Plus and minus go by the character, since layouts put them on different keys.
static void on_character(GLFWwindow *window, unsigned character) {
    Viewer *viewer = glfwGetWindowUserPointer(window);
    if (!viewer->visit.project)
        return;
    if (character != '+' && character != '=' && character != '-')
        return;
    change_speed(viewer, character == '-' ? GLFW_KEY_DOWN : GLFW_KEY_UP);
    viewer->needs_frame = true;
}

void keys_attach(Viewer *viewer) {
    glfwSetKeyCallback(viewer->window, on_key);
    glfwSetCharCallback(viewer->window, on_character);
}

static bool is_held(const Viewer *viewer, const Binding *binding) {
    for (int k = 0; k < KEYS_PER_BINDING; k++)
        if (is_down(viewer, binding->keys[k]))
            return true;
    return false;
}

bool keys_apply_held(Viewer *viewer, double seconds) {
    bool has_acted = false;
    for (int i = 0; i < COUNT_OF(bindings); i++) {
        if (bindings[i].while_held && is_held(viewer, &bindings[i])) {
            bindings[i].while_held(viewer, seconds);
            has_acted = true;
        }
    }
    memset(viewer->tapped, 0, sizeof viewer->tapped);
    return has_acted;
}

Table viewer_keys(void) {
    Table table = {0};
    for (int i = 0; i < COUNT_OF(bindings); i++)
        table_add(&table, bindings[i].label, "%s", bindings[i].help);
    return table;
}
