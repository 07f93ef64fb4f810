#include "window.h"

#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"

typedef struct {
    pid_t pid;
    int output;
} Child;

static Child server, program;
static char display[24];

void sleep_seconds(double seconds) {
    nanosleep(&(struct timespec){(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)}, NULL);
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
    return (Child){pid, ends[0]};
}

static int stop(Child *child, int signal) {
    int status = 0;
    if (child->pid > 0) {
        kill(child->pid, signal);
        waitpid(child->pid, &status, 0);
        close(child->output);
    }
    *child = (Child){0};
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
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

int window_teardown(void **state) {
    stop(&program, SIGKILL);
    stop(&server, SIGTERM);
    return leave_scratch(state);
}

pid_t window_start(const char *arguments) {
    need_program("Xvfb");
    need_program("xdotool");
    char text[2048];
    server = start(
        "exec Xvfb -displayfd 1 -screen 0 480x270x24 -fbdir . -nolisten tcp -noreset 2>/dev/null");
    require(read_line(&server, text, sizeof text, 30000));
    snprintf(display, sizeof display, ":%ld", strtol(text, NULL, 10));
    snprintf(text, sizeof text, "DISPLAY=%s exec '%s/terramorph' --size 480x270 %s 2>stderr",
             display, BINARY_DIR, arguments);
    program = start(text);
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

void window_await_message(const char *part) {
    for (int tries = 0; !strstr(shell(0, "cat stderr")->out, part); tries++) {
        require(tries < 300);
        sleep_seconds(0.1);
    }
}

const char *window_display(void) {
    return display;
}

void window_await_ground(double height_m) {
    for (int tries = 0; fabs(window_view().eye.y - 1.86 - height_m) > 0.01; tries++) {
        require(tries < 300);
        sleep_seconds(0.1);
    }
}

// Xvfb keeps its screen in a file, as an X window dump that ends with the pixels, in BGRX.
Picture window_screen(void) {
    window_view(); // printed before its frame is drawn
    window_view();
    sleep_seconds(0.1);
    size_t size, pixels = area_of(480, 270);
    uint8_t *dump = read_file("Xvfb_screen0", &size), *rgb = malloc(3 * pixels);
    require(rgb && size > 4 * pixels);
    for (size_t i = 0; i < 3 * pixels; i++)
        rgb[i] = dump[size - 4 * pixels + i / 3 * 4 + 2 - i % 3];
    free(dump);
    return (Picture){480, 270, 3, 255, rgb};
}

int window_quit(void) {
    window_send("key Escape");
    int status = stop(&program, 0);
    if (status != 0)
        print_error("%s", shell(0, "tail -n 60 stderr")->out);
    return status;
}
