#include "viewer/actions.h"

#include "ui/figures/axis.h"
#include "viewer/overlay/overlay.h"

static const double SPEED_STEP = 1.25, SCRUB_PER_S = 0.5, SUN_DEG_PER_S = 40;
static const double LEAST_EXAGGERATION = 0.01, MOST_EXAGGERATION = 1000, CONTOURS_IN_RELIEF = 20;

// The camera and the sun

static void move(Viewer *viewer, double seconds) {
    Vec3 way = {keys_axis(viewer, GLFW_KEY_D, GLFW_KEY_A),
                keys_axis(viewer, GLFW_KEY_E, GLFW_KEY_Q),
                keys_axis(viewer, GLFW_KEY_W, GLFW_KEY_S)};
    Pilot pilot = visit_steer(&viewer->visit, false);
    if (pilot_move(&pilot, way, keys_shift(viewer), seconds))
        viewer_flash(viewer, "too steep");
}

static void toggle_capture(Viewer *viewer) {
    mouse_capture(viewer, !viewer->mouse.is_captured);
}

static bool is_walking(const Viewer *viewer) {
    return viewer->visit.walking;
}

static void toggle_walking(Viewer *viewer) {
    viewer->visit.walking = !viewer->visit.walking;
    if (!viewer->visit.walking)
        return;
    Pilot pilot = visit_steer(&viewer->visit, false);
    pilot_land(&pilot);
}

static void reframe(Viewer *viewer) {
    visit_frame(&viewer->visit, visit_is_from_top(&viewer->visit));
}

static void toggle_top(Viewer *viewer) {
    settings_toggle(viewer, "--top");
}

static void move_sun(Viewer *viewer, double seconds) {
    double *sun_deg = viewer->visit.view.sun_deg;
    double step = SUN_DEG_PER_S * seconds;
    sun_deg[0] = fmod(sun_deg[0] + keys_axis(viewer, GLFW_KEY_L, GLFW_KEY_J) * 2 * step + 720, 360);
    sun_deg[1] = clamp(sun_deg[1] + keys_axis(viewer, GLFW_KEY_I, GLFW_KEY_K) * step, 0, 90);
    viewer_flash(viewer, "Sun from %.0f°, %.0f° high", sun_deg[0], sun_deg[1]);
}

// The timeline

static void toggle_pause(Viewer *viewer) {
    viewer->visit.timeline.playing = !viewer->visit.timeline.playing;
}

static void scrub(Viewer *viewer, double seconds) {
    Timeline *timeline = &viewer->visit.timeline;
    double rate = SCRUB_PER_S * (keys_shift(viewer) ? 4 : 1);
    double step = keys_axis(viewer, GLFW_KEY_RIGHT, GLFW_KEY_LEFT) * rate * seconds;
    Stops stops = timeline_stops(timeline);
    timeline_seek(timeline, clamp(timeline->position + step, stops.first, stops.last));
}

static void change_speed(Viewer *viewer, int key) {
    bool is_slower = key == GLFW_KEY_DOWN || key == '-';
    timeline_scale_speed(&viewer->visit.timeline, is_slower ? 1 / SPEED_STEP : SPEED_STEP);
}

static void jump(Viewer *viewer, int digit) {
    if (digit - '0' <= viewer->visit.timeline.map_count + 1)
        timeline_seek(&viewer->visit.timeline, digit - '0');
}

// The look

static void type_number(Viewer *viewer, const char *option, double number) {
    char text[32];
    snprintf(text, sizeof text, "%.15g", number);
    settings_type(viewer, option, text);
}

static void next_mode(Viewer *viewer) {
    Mode *mode = &viewer->visit.view.mode;
    do
        *mode = (Mode)((*mode + 1) % MODE_COUNT);
    while (!mode_suits(*mode, viewer->visit.timeline.map_count));
}

static bool shows_change(const Viewer *viewer) {
    return viewer->visit.view.mode == MODE_CHANGE;
}

static void toggle_change(Viewer *viewer) {
    viewer->visit.view.mode = shows_change(viewer) ? MODE_SHADED : MODE_CHANGE;
}

// To the next round figure, none of which is more than 1.5 times the one below.
static void change_exaggeration(Viewer *viewer, int character) {
    double now = viewer->visit.view.exaggeration;
    double next = round_figure(character == ']' ? 1.001 * now : now / 1.501);
    while (character == '[' && round_figure(1.001 * next) < 0.999 * now)
        next = round_figure(1.001 * next);
    type_number(viewer, "--exaggerate", clamp(next, LEAST_EXAGGERATION, MOST_EXAGGERATION));
}

static void toggle_contours(Viewer *viewer) {
    Visit *visit = &viewer->visit;
    double relief_m = fmax(terrain_relief_m(&visit->project->terrain), 1e-3);
    if (visit->view.contour_m > 0) {
        visit->last_contour_m = visit->view.contour_m;
        settings_type(viewer, "--contours", "");
    } else if (visit->last_contour_m > 0) {
        type_number(viewer, "--contours", visit->last_contour_m);
    } else {
        type_number(viewer, "--contours", round_step_below(1.5 * relief_m / CONTOURS_IN_RELIEF));
    }
}

static void toggle_wireframe(Viewer *viewer) {
    settings_toggle(viewer, "--wireframe");
}

// Comparing and measuring

static bool is_wiping(const Viewer *viewer) {
    return view_is_wiped(&viewer->visit.view);
}

static void toggle_wipe(Viewer *viewer) {
    settings_type(viewer, "--wipe", is_wiping(viewer) ? "" : "0.5");
}

static void seek_loss(Viewer *viewer) {
    pin_seek(viewer, PEAK_LOSS);
}

static void seek_gain(Viewer *viewer) {
    pin_seek(viewer, PEAK_GAIN);
}

static bool is_measuring(const Viewer *viewer) {
    return viewer->ruler.is_on;
}

// In a small window the dock would hide the ground to draw on.
static void toggle_measuring(Viewer *viewer) {
    ruler_toggle(viewer);
    while (is_measuring(viewer) && overlay_is_cramped(&viewer->canvas) &&
           viewer->dock.kind != DOCK_CLOSED)
        dock_toggle(viewer, viewer->dock.kind);
}

// Backspace takes back a point while there is a line to take it from.
static void erase(Viewer *viewer) {
    if (viewer->ruler.is_open)
        ruler_undo(viewer);
    else
        ruler_delete(viewer);
}

// The window

static void print_view(Viewer *viewer) {
    viewer->wants_view_printed = true;
}

static void take_screenshot(Viewer *viewer) {
    viewer->screenshot.is_wanted = true;
}

static bool shows_settings(const Viewer *viewer) {
    return viewer->dock.kind == DOCK_SETTINGS;
}

static void toggle_settings(Viewer *viewer) {
    dock_toggle(viewer, DOCK_SETTINGS);
}

static bool shows_help(const Viewer *viewer) {
    return viewer->dock.kind == DOCK_HELP;
}

static void toggle_help(Viewer *viewer) {
    dock_toggle(viewer, DOCK_HELP);
}

static void toggle_overlay(Viewer *viewer) {
    viewer->hides_overlay = !viewer->hides_overlay;
}

static bool is_full_screen(const Viewer *viewer) {
    return glfwGetWindowMonitor(viewer->window) != NULL;
}

// Returns whether there was anything to leave.
static bool leave_one(Viewer *viewer) {
    if (viewer->dock.listed.option)
        viewer->dock.listed = (Setting){0};
    else if (shows_help(viewer))
        toggle_help(viewer);
    else if (viewer->ruler.is_on)
        ruler_finish(viewer);
    else if (viewer->mouse.is_captured)
        mouse_capture(viewer, false);
    else if (loading_can_stop(viewer))
        viewer->loading.wants_to_stop = true;
    else if (viewer->hides_overlay)
        toggle_overlay(viewer);
    else if (shows_settings(viewer))
        toggle_settings(viewer);
    else if (viewer->ruler.selected != NO_SHAPE)
        ruler_select(viewer, NO_SHAPE);
    else if (is_wiping(viewer))
        toggle_wipe(viewer);
    else
        return false;
    return true;
}

static void leave(Viewer *viewer) {
    leave_one(viewer);
}

static void escape(Viewer *viewer) {
    if (!viewer->visit.project || !leave_one(viewer))
        viewer_quit(viewer);
}

// clang-format off
const Action actions[] = {
    {"left drag", "orbit", .heading = "Moving"},
    {"Shift or middle drag", .help = "pan"},
    {"right or Alt drag", .help = "look; its wheel sets the speed"},
    {"wheel; double click", .help = "zoom; go there"},
    {"one finger; a tap", .help = "orbit; read the ground", .where = IN_PAGE},
    {"two fingers", .help = "pan and zoom", .where = IN_PAGE},
    {"W A S D, Q E", "move; down, up; Shift is faster", .while_held = move,
     .places = {GLFW_KEY_W, GLFW_KEY_A, GLFW_KEY_S, GLFW_KEY_D, GLFW_KEY_Q, GLFW_KEY_E}},
    {"Tab", "capture the mouse", .places = {GLFW_KEY_TAB}, .on_press = toggle_capture,
     .where = ON_DESKTOP},
    {"G", "walk or fly", .typed = "g", .on_press = toggle_walking,
     .button = "Walk", .tab = TAB_VIEW, .is_on = is_walking},
    {"R", "frame the terrain", .typed = "r", .on_press = reframe,
     .button = "Frame", .tab = TAB_VIEW},
    {"T", "look from above", .typed = "t", .on_press = toggle_top},

    {"Space", "pause or play", .places = {GLFW_KEY_SPACE}, .on_press = toggle_pause,
     .heading = "The morph"},
    {"Left, Right", "scrub", .places = {GLFW_KEY_LEFT, GLFW_KEY_RIGHT}, .while_held = scrub},
    {"Up, Down, + -", "faster, slower", .places = {GLFW_KEY_UP, GLFW_KEY_DOWN}, .typed = "+=-",
     .on_each_repeat = change_speed},
    {"0 to 9", "go to a position", .typed = "0123456789", .on_each_repeat = jump},

    {"N", "settings", .typed = "n", .on_press = toggle_settings, .heading = "The look",
     .button = "Settings", .bar = BAR_TOP, .is_on = shows_settings},
    {"M", "next mode", .typed = "m", .on_press = next_mode},
    {"I J K L", "move the sun", .while_held = move_sun,
     .places = {GLFW_KEY_I, GLFW_KEY_J, GLFW_KEY_K, GLFW_KEY_L}},
    {"[ ]", "less and more exaggeration", .typed = "[]", .on_each_repeat = change_exaggeration},
    {"C", "contours", .typed = "c", .on_press = toggle_contours},
    {"X", "wireframe", .typed = "x", .on_press = toggle_wireframe},

    {"V", "wipe between the pair", .typed = "v", .on_press = toggle_wipe, .heading = "Measuring",
     .button = "Wipe", .bar = BAR_TOP, .is_on = is_wiping, .needs_pair = true},
    {"B", "draw a line; close it for a zone", .typed = "b", .on_press = toggle_measuring,
     .button = "Measure", .bar = BAR_TOP, .is_on = is_measuring, .where = ON_DESKTOP},
    {"Enter", "end the line", .places = {GLFW_KEY_ENTER, GLFW_KEY_KP_ENTER},
     .on_press = ruler_finish, .where = ON_DESKTOP},
    {"Ctrl+Z", "undo", .typed = "z", .takes_control = true, .on_press = ruler_undo,
     .where = ON_DESKTOP},
    {"Delete", "delete the line or zone", .places = {GLFW_KEY_DELETE, GLFW_KEY_BACKSPACE},
     .on_press = erase, .where = ON_DESKTOP},
    {NULL, "colour the ground by its loss and gain", .on_press = toggle_change,
     .button = "Colours", .tab = TAB_CHANGE, .is_on = shows_change, .needs_pair = true},
    {NULL, "colour the ground by its loss and gain", .on_press = toggle_change, .where = IN_PAGE,
     .button = "Change", .bar = BAR_TOP, .is_on = shows_change, .needs_pair = true},
    {NULL, "fly to where the ground sank the most", .on_press = seek_loss,
     .button = "Most loss", .tab = TAB_CHANGE, .needs_pair = true},
    {NULL, "fly to where the ground rose the most", .on_press = seek_gain,
     .button = "Most gain", .tab = TAB_CHANGE, .needs_pair = true},

    {"Ctrl+O", "open maps or a scene; or drop them", .typed = "o", .takes_control = true,
     .on_press = files_ask, .needs_no_maps = true, .button = "Open…", .bar = BAR_FOOT,
     .heading = "The window", .where = ON_DESKTOP},
    {NULL, "put more maps after these, as from another folder", .on_press = files_ask_for_more,
     .button = "Add maps…", .tab = TAB_MAPS, .where = ON_DESKTOP},
    {"Ctrl+S", "save the scene", .typed = "s", .takes_control = true, .on_press = scene_save,
     .button = "Save scene", .bar = BAR_FOOT, .where = ON_DESKTOP},
    {"F12", "save a screenshot", .places = {GLFW_KEY_F12}, .on_press = take_screenshot,
     .button = "Screenshot", .bar = BAR_FOOT, .where = ON_DESKTOP},
    {"P", "print the view as options", .typed = "p", .on_press = print_view},
    {"Y", "add the view to a film's path", .typed = "y", .on_press = recording_add_key,
     .where = ON_DESKTOP},
    {"F, F11", "full screen", .typed = "f", .places = {GLFW_KEY_F11}, .needs_no_maps = true,
     .on_press = screen_toggle_full, .button = "Full screen", .tab = TAB_VIEW,
     .is_on = is_full_screen},
    {"U", "hide the overlay", .typed = "u", .on_press = toggle_overlay},
    {"H", "help with the keys", .typed = "h", .on_press = toggle_help,
     .button = "Help", .bar = BAR_TOP, .is_on = shows_help},
    {"Esc", "leave what is open, else quit", .places = {GLFW_KEY_ESCAPE}, .on_press = escape,
     .needs_no_maps = true, .where = ON_DESKTOP},
    {"Esc", "leave what is open", .places = {GLFW_KEY_ESCAPE}, .on_press = leave, .where = IN_PAGE},
    {0},
};
// clang-format on

bool action_is_offered(const Action *action, const Viewer *viewer) {
    bool is_page = viewer && viewer_is_page(viewer);
    return action->where == EVERYWHERE || action->where == (is_page ? IN_PAGE : ON_DESKTOP);
}
