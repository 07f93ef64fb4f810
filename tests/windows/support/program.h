// The two programs, started as Windows would start them.
#pragma once

#include "support.h"

#include "platform/windows/win32.h"

#define CONSOLE_PROGRAM "Z:" BINARY_DIR "/terramorph.com"
#define WINDOW_PROGRAM "Z:" BINARY_DIR "/terramorph.exe"
#define STAND_IN BINARY_DIR "/tests/windows/stand-in.exe"

// A test that may leave a program running, which is then killed.
#define PROGRAM_CASE(name) cmocka_unit_test_setup_teardown(name, enter_scratch, program_teardown)
int program_teardown(void **state);

typedef enum {
    FROM_DESKTOP, // with no console and no streams
    IN_CONSOLE,   // with a console of its own, which the test joins
    TO_FILES,     // with the files "stdout" and "stderr"
} Start;

// One at a time.
void program_start(Start start, const char *program, const char *arguments);

// Its exit status.
DWORD program_await_exit(void);

// Its visible window of this class. The first gives NULL if there is none yet.
HWND program_window(const char *class_name);
HWND program_await_window(const char *class_name);

// From the root, as Explorer spells it.
Path with_backslashes(const char *path);

// Runs a line in cmd, with the programs on the PATH, and requires its status.
const Run *in_cmd(int status, const char *format, ...) PRINTF_LIKE(2);

// Runs both programs, each in a new folder below this one, and compares all that they print and
// write.
void assert_same_as_linux(const char *arguments);

// Presses Ctrl-C once a command has begun to write in the folder "out", which holds an old a.mp4.
void assert_interrupt_leaves_nothing(const char *arguments);

// A file's text, which lasts until the next call.
const char *text_of_file(const char *path);

// Waits until the condition holds, for a minute at most.
#define await(condition)                                                                           \
    for (ULONGLONG deadline_ms = GetTickCount64() + 60000; !(condition); Sleep(20))                \
        if (GetTickCount64() > deadline_ms)                                                        \
    fail_at(__FILE__, __LINE__, "never came true: %s", #condition)
