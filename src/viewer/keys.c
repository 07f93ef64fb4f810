// The keyboard. One table says what each key does, for the input and for the help.
#include "base/memory.h"
#include "viewer/state.h"

static const double SPEED_STEP = 1.25, SCRUB_PER_S = 0.5, SUN_DEG_PER_S = 40;

static bool is_down(const App *app, int key) {
    return app->held[key] || app->tapped[key];
}

// 1, -1, or 0 for both or neither.
static double axis(const App *app, int positive, int negative) {
    return is_down(app, positive) - is_down(app, negative);
}

static bool is_fast(const App *app) {
    return is_down(app, GLFW_KEY_LEFT_SHIFT) || is_down(app, GLFW_KEY_RIGHT_SHIFT);
}

static void move(App *app, double seconds) {
    Vec3 way = {axis(app, GLFW_KEY_D, GLFW_KEY_A), axis(app, GLFW_KEY_E, GLFW_KEY_Q),
                axis(app, GLFW_KEY_W, GLFW_KEY_S)};
    app_take_camera(app);
    Pilot pilot = app_pilot(app);
    pilot_move(&pilot, way, is_fast(app), seconds);
}

static void scrub(App *app, double seconds) {
    double step =
        axis(app, GLFW_KEY_RIGHT, GLFW_KEY_LEFT) * SCRUB_PER_S * (is_fast(app) ? 4 : 1) * seconds;
    timeline_seek(&app->timeline, app->timeline.position + step);
}

static void move_sun(App *app, double seconds) {
    double *sun = app->view.sun_deg, step = SUN_DEG_PER_S * seconds;
    sun[0] = fmod(sun[0] + axis(app, GLFW_KEY_L, GLFW_KEY_J) * 2 * step + 360, 360);
    sun[1] = clamp(sun[1] + axis(app, GLFW_KEY_I, GLFW_KEY_K) * step, 0, 90);
}

static void change_speed(App *app, int key) {
    timeline_scale_speed(&app->timeline, key == GLFW_KEY_UP ? SPEED_STEP : 1 / SPEED_STEP);
}

static void jump(App *app, int key) {
    int position = key - (key >= GLFW_KEY_KP_0 ? GLFW_KEY_KP_0 : GLFW_KEY_0);
    if (position <= app->timeline.map_count + 1)
        timeline_seek(&app->timeline, position);
}

static void toggle_pause(App *app) {
    app->timeline.playing = !app->timeline.playing;
}

static void toggle_capture(App *app) {
    mouse_capture(app, !app->mouse.is_captured);
}

static void toggle_walking(App *app) {
    app->walking = !app->walking;
    if (!app->walking)
        return;
    app_take_camera(app);
    Pilot pilot = app_pilot(app);
    pilot_land(&pilot);
}

static void next_mode(App *app) {
    do
        app->view.mode = (Mode)((app->view.mode + 1) % MODE_COUNT);
    while (app->view.mode == MODE_CHANGE && app->timeline.map_count < 2);
}

static void reframe(App *app) {
    app->walking = false;
    app->view.camera =
        view_framing(&app->view, &app->world->project->terrain, app->options->top, false);
}

static void print_view(App *app) {
    app->wants_view_printed = true;
}

static void take_screenshot(App *app) {
    app->wants_screenshot = true;
}

static void toggle_help(App *app) {
    app->shows_help = !app->shows_help;
}

static void toggle_full_screen(App *app) {
    Region *was = &app->windowed;
    if (glfwGetWindowMonitor(app->window)) {
        glfwSetWindowMonitor(app->window, NULL, was->col, was->row, was->cols, was->rows,
                             GLFW_DONT_CARE);
        return;
    }
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    if (!mode)
        return;
    glfwGetWindowPos(app->window, &was->col, &was->row);
    glfwGetWindowSize(app->window, &was->cols, &was->rows);
    glfwSetWindowMonitor(app->window, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

static void escape(App *app) {
    if (app->mouse.is_captured)
        mouse_capture(app, false);
    else
        glfwSetWindowShouldClose(app->window, GLFW_TRUE);
}

enum { KEYS_PER_BINDING = 20 };

// A row with no keys only describes what the mouse does.
typedef struct {
    const char *label, *help;
    int keys[KEYS_PER_BINDING];
    void (*while_held)(App *, double seconds);
    void (*on_press)(App *);
    void (*on_each_repeat)(App *, int key);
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
    {"F, F11", "full screen", {GLFW_KEY_F, GLFW_KEY_F11}, .on_press = toggle_full_screen},
    {"H", "this help", {GLFW_KEY_H}, .on_press = toggle_help},
    {"Esc", "free the mouse, or quit", {GLFW_KEY_ESCAPE}, .on_press = escape},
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
    App *app = glfwGetWindowUserPointer(window);
    if (key <= 0)
        return;
    app->held[key] = action != GLFW_RELEASE;
    app->tapped[key] |= action == GLFW_PRESS;
    const Binding *binding = binding_of(key);
    if (!binding || action == GLFW_RELEASE)
        return;
    if (binding->on_press && action == GLFW_PRESS)
        binding->on_press(app);
    if (binding->on_each_repeat)
        binding->on_each_repeat(app, key);
    app->needs_frame = true;
}

// Plus and minus go by the character, since layouts put them on different keys.
static void on_character(GLFWwindow *window, unsigned character) {
    App *app = glfwGetWindowUserPointer(window);
    if (character != '+' && character != '=' && character != '-')
        return;
    change_speed(app, character == '-' ? GLFW_KEY_DOWN : GLFW_KEY_UP);
    app->needs_frame = true;
}

void keys_attach(App *app) {
    glfwSetKeyCallback(app->window, on_key);
    glfwSetCharCallback(app->window, on_character);
}

bool keys_apply_held(App *app, double seconds) {
    bool any = false;
    for (const Binding *binding = bindings; binding < bindings + COUNT_OF(bindings); binding++) {
        bool is_active = false;
        for (int k = 0; binding->while_held && k < KEYS_PER_BINDING; k++)
            is_active |= is_down(app, binding->keys[k]);
        if (is_active)
            binding->while_held(app, seconds);
        any |= is_active;
    }
    for (int key = 0; key <= GLFW_KEY_LAST; key++)
        app->tapped[key] = false;
    return any;
}

void keys_describe(Table *table) {
    for (int i = 0; i < COUNT_OF(bindings); i++)
        table_add(table, bindings[i].label, "%s", bindings[i].help);
}
