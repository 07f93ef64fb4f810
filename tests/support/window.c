#include "window.h"

#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"

enum { WIDTH = 480, HEIGHT = 270, STILL_RUNNING = -1 };

typedef struct {
    pid_t pid;
    int output;
} Child;

static Child server, program;
static char display[24];
static unsigned long x_window; // the program's, or 0 until it is looked for

void sleep_seconds(double seconds) {
    nanosleep(&(struct timespec){(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)}, NULL);
}

void write_vast_raw(const char *path) {
    shell(0, "truncate -s %zu '%s'", 2 * area_of(300000, 300000), path);
}

static Child start(const char *command) {
    int ends[2];
    require(pipe(ends) == 0);
    pid_t pid = fork();
    if (pid == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    close(ends[1]);
    return (Child){.pid = pid, .output = ends[0]};
}

static void stop(Child *child, int signal) {
    if (child->pid > 0) {
        kill(child->pid, signal);
        waitpid(child->pid, NULL, 0);
        close(child->output);
    }
    *child = (Child){0};
}

// The program's exit status as a shell gives it, if it ends within so long.
static int status_within(double seconds) {
    int status;
    for (int naps = 0; waitpid(program.pid, &status, WNOHANG) == 0; naps++) {
        if (naps >= 100 * seconds)
            return STILL_RUNNING;
        sleep_seconds(0.01);
    }
    close(program.output);
    program = (Child){0};
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int window_await_exit(void) {
    int status = status_within(10);
    require(status != STILL_RUNNING);
    return status;
}

static bool read_line(const Child *child, char *line, size_t size, int timeout_ms) {
    size_t used = 0;
    while (used + 1 < size && poll(&(struct pollfd){child->output, POLLIN, 0}, 1, timeout_ms) > 0) {
        if (read(child->output, line + used, 1) != 1)
            fail_at(__FILE__, __LINE__, "it ended: %s", shell(ANY_STATUS, "cat stderr")->out);
        if (line[used] == '\n')
            break;
        used++;
    }
    line[used] = '\0';
    return used > 0;
}

// Escape may first have to release the mouse or stop a load.
static bool quits_cleanly(void) {
    int status = status_within(0);
    if (status != STILL_RUNNING) {
        print_error("the program had already ended, with status %d\n", status);
        return false;
    }
    for (int tries = 0; status == STILL_RUNNING && tries < 30; tries++) {
        shell(ANY_STATUS, "DISPLAY=%s xdotool key Escape", display);
        status = status_within(1);
    }
    if (status != 0)
        print_error("Escape gave status %d\n", status);
    return status == 0;
}

int window_teardown(void **state) {
    bool is_clean = program.pid == 0 || quits_cleanly();
    if (!is_clean)
        print_error("%s", shell(ANY_STATUS, "tail -n 60 stderr")->out);
    stop(&program, SIGKILL);
    stop(&server, SIGTERM);
    int left = leave_scratch(state);
    return is_clean ? left : -1;
}

static void start_server(void) {
    need_program("Xvfb");
    need_program("xdotool");
    char text[2048];
    snprintf(
        text, sizeof text,
        "exec Xvfb -displayfd 1 -screen 0 %dx%dx24 -fbdir . -nolisten tcp -noreset 2>/dev/null",
        WIDTH, HEIGHT);
    server = start(text);
    require(read_line(&server, text, sizeof text, 30000));
    snprintf(display, sizeof display, ":%ld", strtol(text, NULL, 10));
}

static void launch(const char *arguments) {
    if (server.pid == 0)
        start_server();
    char text[2048];
    snprintf(text, sizeof text,
             "DISPLAY=%s exec env --default-signal=INT '%s/terramorph' --size %dx%d %s 2>stderr",
             display, BINARY_DIR, WIDTH, HEIGHT, arguments);
    program = start(text);
    x_window = 0;
}

// Returns 0 if it is not on the screen, or if any window closes during the search, as the hidden
// one of a screenshot does.
static unsigned long find_window(void) {
    const Run *run =
        shell(ANY_STATUS, "DISPLAY=%s xdotool search --onlyvisible --name terramorph", display);
    return strtoul(run->out, NULL, 10);
}

unsigned long window_id(void) {
    for (int tries = 0; x_window == 0; tries++) {
        require(tries < 600);
        sleep_seconds(tries == 0 ? 0 : 0.05);
        x_window = find_window();
    }
    return x_window;
}

pid_t window_start_loading(const char *arguments) {
    launch(arguments);
    window_id();
    return program.pid;
}

bool window_appears(const char *arguments, int status) {
    launch(arguments);
    bool has_appeared = false;
    for (int tries = 0; tries < 3000; tries++) {
        has_appeared |= find_window() != 0;
        int ended = status_within(0);
        if (ended != STILL_RUNNING) {
            assert_int_equal(ended, status);
            return has_appeared;
        }
    }
    fail_at(__FILE__, __LINE__, "it did not end");
}

pid_t window_start(const char *arguments) {
    launch(arguments);
    char text[2048];
    for (int tries = 0; !read_line(&program, text, sizeof text, 300); tries++) {
        require(tries < 200);
        window_send("key p");
    }
    while (read_line(&program, text, sizeof text, 400))
        continue; // answers to the earlier tries
    return program.pid;
}

void window_send(const char *xdotool_script) {
    shell(0, "DISPLAY=%s xdotool %s", display, xdotool_script);
}

void window_focus(void) {
    shell(0, "DISPLAY=%s xdotool windowfocus %lu", display, window_id());
}

void window_resize(int width, int height) {
    shell(0, "DISPLAY=%s xdotool windowsize %lu %d %d", display, window_id(), width, height);
}

const char *window_title(void) {
    return shell(0, "DISPLAY=%s xdotool getwindowname %lu", display, window_id())->out;
}

static Vec3 numbers_after(const char *line, const char *option) {
    char word[128];
    double numbers[3] = {0};
    const char *found = strstr(line, option);
    require(found && sscanf(found, "%*s %127s", word) == 1 &&
            text_numbers(word, ",", numbers, 3) > 0);
    return (Vec3){numbers[0], numbers[1], numbers[2]};
}

Seen window_view(void) {
    Seen seen;
    window_send("key p");
    require(read_line(&program, seen.line, sizeof seen.line, 60000));
    seen.at = numbers_after(seen.line, "--at").x;
    seen.speed = numbers_after(seen.line, "--speed").x;
    seen.eye = numbers_after(seen.line, "--eye");
    seen.heading = vec3_unit(vec3_sub(numbers_after(seen.line, "--target"), seen.eye));
    return seen;
}

void window_restart(const char *arguments) {
    require(quits_cleanly());
    window_start(arguments);
}

static void catch_up(void) {
    window_view(); // printed before its frame is drawn
    window_view();
}

void window_click(int x, int y) {
    shell(0, "DISPLAY=%s xdotool mousemove %d %d click 1", display, x, y);
    catch_up();
}

void window_drag(int from_x, int from_y, int to_x, int to_y) {
    shell(0, "DISPLAY=%s xdotool mousemove %d %d mousedown 1 mousemove %d %d mouseup 1", display,
          from_x, from_y, to_x, to_y);
    catch_up();
}

void window_type(int x, int y, const char *text) {
    shell(0,
          "export DISPLAY=%s; xdotool mousemove %d %d click 1 type -- '%s' && xdotool key Return",
          display, x, y, text);
    catch_up();
}

Seen window_await_option(const char *part) {
    for (int tries = 0;; tries++) {
        Seen seen = window_view();
        if (strstr(seen.line, part))
            return seen;
        if (tries == 300)
            fail_at(__FILE__, __LINE__, "'%s' is not in: %s", part, seen.line);
        sleep_seconds(0.05);
    }
}

void window_await_message(const char *part) {
    for (int tries = 0; !strstr(shell(0, "cat stderr")->out, part); tries++) {
        require(tries < 300);
        sleep_seconds(0.1);
    }
}

const char *window_display(void) {
    return display;
}

// The ground may wait on a large map, which takes a minute under TSan on a busy machine.
void window_await_ground(double height_m) {
    for (int tries = 0; fabs(window_view().eye.y - 1.86 - height_m) > 0.01; tries++) {
        require(tries < 1500);
        sleep_seconds(0.1);
    }
}

// Xvfb keeps its screen in a file, as an X window dump that ends with the pixels, in BGRX.
Picture window_screen_now(void) {
    size_t size;
    size_t pixels = area_of(WIDTH, HEIGHT);
    uint8_t *dump = read_file("Xvfb_screen0", &size);
    uint8_t *rgb = malloc(3 * pixels);
    require(rgb && size > 4 * pixels);
    const uint8_t *bgrx = dump + size - 4 * pixels;
    for (size_t i = 0; i < pixels; i++)
        for (size_t channel = 0; channel < 3; channel++)
            rgb[3 * i + channel] = bgrx[4 * i + 2 - channel];
    free(dump);
    return (Picture){.cols = WIDTH, .rows = HEIGHT, .channels = 3, .white = 255, .samples = rgb};
}

// The server copies a frame from the top down, so the last pixel is the last to be painted.
void window_await_first_frame(void) {
    bool is_painted = false;
    for (int tries = 0; !is_painted; tries++) {
        require(tries < 600);
        sleep_seconds(0.05);
        Picture screen = window_screen_now();
        is_painted = memcmp(pixel_at(&screen, WIDTH - 1, HEIGHT - 1), (uint8_t[3]){0}, 3) != 0;
        picture_free(&screen);
    }
}

double window_busy_ticks(double seconds) {
    const Run *run = shell(0,
                           "ticks() { awk '{ print $14 + $15 }' /proc/%d/stat; }; a=$(ticks); "
                           "sleep %g; echo $(($(ticks) - a))",
                           program.pid, seconds);
    return strtod(run->out, NULL);
}

void window_await_sleep(void) {
    catch_up();
    for (int tries = 0; tries < 120; tries++)
        if (window_busy_ticks(0.5) <= 2)
            return;
    fail_at(__FILE__, __LINE__, "it never slept");
}

Picture window_screen(void) {
    catch_up();
    sleep_seconds(0.1);
    return window_screen_now();
}
