// Random keys, mouse, settings, drawing, saving, resizes and reloads, for SOAK_SECONDS or else ten.
#include "platform/system.h"
#include "window.h"

static void save_a_map(void) {
    const char *name = random_below(2) ? "a.png" : "b.png";
    write_rugged_png(name, 2 + random_below(150), 2 + random_below(150));
    if (random_below(4) == 0)
        shell(0, "truncate -s 60 %s", name);
}

static void do_something(void) {
    static const char *const keys[] = {
        "w",      "a",     "s", "d", "q", "e", "shift+w",     "shift+q",      "i",      "j",
        "k",      "l",     "g", "m", "r", "h", "Tab",         "space",        "Left",   "Right",
        "Up",     "Down",  "0", "1", "2", "3", "9",           "F11",          "F12",    "n",
        "v",      "b",     "c", "x", "t", "u", "bracketleft", "bracketright", "Return", "Delete",
        "ctrl+z", "ctrl+s"};
    const char *key = keys[random_below(COUNT_OF(keys))];
    int x = random_below(480), y = random_below(270);
    int button = 1 + random_below(3);
    int kind = random_below(12);
    if (kind >= 10) {
        window_resize(x + 1, y + 1);
        if (kind == 11)
            save_a_map();
        return;
    }
    char script[200];
    if (kind < 7)
        snprintf(script, sizeof script, "keydown %s sleep 0.0%d keyup %s", key, kind, key);
    else if (kind < 9)
        snprintf(script, sizeof script, "mousedown %d mousemove %d %d mouseup %d", button, x, y,
                 button);
    else
        snprintf(script, sizeof script, "mousemove %d %d click --repeat 9 --delay 1 %d", x, y,
                 4 + x % 2);
    window_send(script);
}

// It may land on a value, which would take P for typing.
static void click(int x, int y) {
    char script[64];
    snprintf(script, sizeof script, "mousemove %d %d click 1 sleep 0.1", x, y);
    window_send(script);
}

static void use_the_panel(void) {
    window_send("key n");
    click(30 + 45 * random_below(5), 45);
    for (int i = 0; i < 3; i++) {
        char script[200];
        snprintf(script, sizeof script,
                 "mousemove %d %d mousedown 1 mousemove %d 100 mouseup 1 key %d Return",
                 75 + random_below(160), ROW_Y(random_below(7)), random_below(240),
                 random_below(10));
        window_send(script);
    }
    window_send("key n");
}

static void draw_a_shape(void) {
    int x = 150 + random_below(100), y = 90 + random_below(40);
    window_send("key r b");
    click(x, y);
    click(x + 30, y + random_below(30));
    click(x + random_below(30), y + 35);
    click(x, y);
    char script[100];
    snprintf(script, sizeof script, "mousedown 1 mousemove %d %d mouseup 1 key Return",
             random_below(480), random_below(200));
    window_send(script);
}

static double value_of(const Seen *seen, const char *option, double otherwise) {
    const char *found = strstr(seen->line, option);
    return found ? strtod(found + strlen(option), NULL) : otherwise;
}

// How many times larger the panel has made it than the maps are by default: 150 m by 22 m at most.
static double growth_of_world(const Seen *seen) {
    double usual_cell_m =
        strstr(seen->line, "--units ") ? 65535 / 22.0 : 1; // it follows the relief
    double cell_m = fmax(value_of(seen, "--cell ", 1), usual_cell_m);
    double height_m = value_of(seen, "--height ", 22 * cell_m) * value_of(seen, "--exaggerate ", 1);
    return fmax(fmax(cell_m, height_m / 150), 1);
}

static void soak(double seconds) {
    for (double end = system_seconds() + seconds; system_seconds() < end;) {
        for (int i = 0; i < 5; i++)
            do_something();
        window_focus();
        window_send("key Return");
        if (random_below(2))
            window_resize(480, 270);
        if (random_below(3) == 0)
            use_the_panel();
        else if (random_below(2))
            draw_a_shape();
        Seen seen = window_view();
        assert_near(vec3_length(seen.heading), 1, 1e-6);
        assert_between(vec3_length(seen.eye), 0, 1e6 * growth_of_world(&seen));
        assert_between(seen.at, 0, 3);
    }
}

static double resident_mib(pid_t pid) {
    return strtod(shell(0, "awk '/VmRSS/ { print $2 / 1024 }' /proc/%d/status", pid)->out, NULL);
}

// Up to the most memory that it should ever need: as many shaders as it keeps, of the costly shaded
// mode, and a screenshot's renderer beside those.
static void warm_up(void) {
    for (const char *key = "mmmmmmvxcxtxcxgxcxr"; *key; key++) {
        char script[8];
        snprintf(script, sizeof script, "key %c", *key);
        window_send(script);
        window_view();
        window_view();
    }
    window_send("key F12");
    window_await_message("saved terramorph-0001.png");
}

TEST(it_survives_without_errors_or_growth) {
    const char *wanted = getenv("SOAK_SECONDS");
    double seconds = wanted ? strtod(wanted, NULL) : 10;
    write_rugged_png("a.png", 90, 70);
    write_rugged_png("b.png", 90, 70);
    shell(0, "ln -s /bin/true zenity"); // so that no click opens a real file dialog
    setenv("PATH", shell(0, "printf %%s \"$PWD:$PATH\"")->out, 1);
    pid_t pid = window_start("a.png b.png --texture a.png --contours 2");
    window_focus();
    warm_up();
    use_the_panel();
    draw_a_shape();
    soak(seconds / 2);
    double halfway_mib = resident_mib(pid);
    soak(seconds / 2);
    print_message("%.0f MiB half-way, %.0f MiB at the end\n", halfway_mib, resident_mib(pid));
    assert_between(resident_mib(pid), 1, 1.25 * halfway_mib);
    shell(1, "grep OpenGL stderr");
}

RUN_TESTS(WINDOW_CASE(it_survives_without_errors_or_growth))
