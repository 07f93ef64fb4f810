// The real program in a real window, under Xvfb, driven by xdotool.
#pragma once

#include <sys/types.h>

#include "support.h"

// A test that may open a window. It fails unless the program is alive at its end and then quits
// with status 0, or the test has itself seen it end.
#define WINDOW_CASE(name) cmocka_unit_test_setup_teardown(name, enter_scratch, window_teardown)
int window_teardown(void **state);

// What P printed.
typedef struct {
    char line[1024];
    double at, speed;
    Vec3 eye, heading;
} Seen;

// Places in the overlay at that size: on the toolbar, the panel's tabs and its foot, and its rows.
#define SETTINGS_BUTTON 30, 18
#define WIPE_BUTTON 80, 18
#define MEASURE_BUTTON 130, 18
#define LOOK_TAB 80, 45
#define CHANGE_TAB 170, 45
#define OPEN_BUTTON 48, 201
#define SAVE_BUTTON 124, 201
#define ROW_Y(row) (66 + 18 * (row))
#define VALUE_OF_ROW(row) 185, ROW_Y(row)

// Opens a 480x270 window and waits until it answers. Its stderr goes to the file "stderr".
pid_t window_start(const char *arguments);

// The same, but it waits only until the window is on the screen, with or without maps.
pid_t window_start_loading(const char *arguments);

// Runs the program to its end on a display. Returns whether any window was put on the screen.
bool window_appears(const char *arguments, int status);

void window_send(const char *xdotool_script);
void window_focus(void);
void window_resize(int width, int height);
const char *window_title(void);
Seen window_view(void);

// Each waits for the frame that shows what it did, since the next click goes to what is on show.
void window_click(int x, int y);
void window_drag(int from_x, int from_y, int to_x, int to_y);
void window_type(int x, int y, const char *text); // a click, the text and Enter

// Waits until P's line holds this, and returns it.
Seen window_await_option(const char *part);

// Closes the program as a user would, and starts it again on the same display.
void window_restart(const char *arguments);

// Waits until it has said this on stderr.
void window_await_message(const char *part);

// The name of its X display, and its X window, which is waited for.
const char *window_display(void);
unsigned long window_id(void);

// Waits until a walker stands on ground of this height.
void window_await_ground(double height_m);

// The processor time that the program takes in so many seconds: 100 ticks a second for a busy core.
double window_busy_ticks(double seconds);

// Waits until the program has caught up, refined its picture, and left the processor alone a while.
void window_await_sleep(void);

// What the screen shows once the program has caught up with its input.
Picture window_screen(void);

// What the screen shows now, which may be part of one frame and part of the next.
Picture window_screen_now(void);

// Waits until the first frame has covered the black screen.
void window_await_first_frame(void);

// Waits for the program to end. Returns its exit status, or 128 plus the signal that ended it.
int window_await_exit(void);

// A sparse raw file of zeros that has a preview at once, and takes minutes to read whole.
void write_vast_raw(const char *path);

void sleep_seconds(double seconds);
