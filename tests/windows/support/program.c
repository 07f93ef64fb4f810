#include "program.h"

#include "base/text.h"

static PROCESS_INFORMATION running;

static HANDLE inheritable(const char *path, DWORD access, DWORD disposition) {
    HANDLE handle = win32_open(path, access, disposition, 0);
    require(handle && SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));
    return handle;
}

void program_start(Start start, const char *program, const char *arguments) {
    require(!running.hProcess);
    char line[2 * PATH_SIZE];
    snprintf(line, sizeof line, "\"%s\" %s", program, arguments);
    STARTUPINFOA startup = {.cb = sizeof startup,
                            .dwFlags = start == IN_CONSOLE ? 0 : STARTF_USESTDHANDLES};
    if (start == TO_FILES) {
        startup.hStdInput = inheritable("NUL", GENERIC_READ, OPEN_EXISTING);
        startup.hStdOutput = inheritable("stdout", GENERIC_WRITE, CREATE_ALWAYS);
        startup.hStdError = inheritable("stderr", GENERIC_WRITE, CREATE_ALWAYS);
    }
    FreeConsole();
    SetConsoleCtrlHandler(NULL, FALSE); // a program inherits being deaf to Ctrl-C
    require(CreateProcessA(NULL, line, NULL, NULL, start == TO_FILES,
                           start == FROM_DESKTOP ? 0 : CREATE_NO_WINDOW, NULL, NULL, &startup,
                           &running));
    CloseHandle(running.hThread);
    if (start == TO_FILES) {
        CloseHandle(startup.hStdInput);
        CloseHandle(startup.hStdOutput);
        CloseHandle(startup.hStdError);
    }
    if (start == IN_CONSOLE) {
        await(AttachConsole(running.dwProcessId));
        SetConsoleCtrlHandler(NULL, TRUE);
    }
}

DWORD program_await_exit(void) {
    DWORD status;
    require(WaitForSingleObject(running.hProcess, 120000) == WAIT_OBJECT_0);
    require(GetExitCodeProcess(running.hProcess, &status));
    CloseHandle(running.hProcess);
    running = (PROCESS_INFORMATION){0};
    return status;
}

int program_teardown(void **state) {
    if (running.hProcess) {
        TerminateProcess(running.hProcess, 1);
        program_await_exit();
    }
    return leave_scratch(state);
}

HWND program_window(const char *class_name) {
    for (HWND window = NULL; (window = FindWindowExA(NULL, window, class_name, NULL));) {
        DWORD process;
        GetWindowThreadProcessId(window, &process);
        if (process == running.dwProcessId && IsWindowVisible(window))
            return window;
    }
    return NULL;
}

HWND program_await_window(const char *class_name) {
    await(program_window(class_name));
    return program_window(class_name);
}

const char *text_of_file(const char *path) {
    static char text[CAPTURE_SIZE];
    size_t size;
    char *whole = (char *)read_file(path, &size);
    snprintf(text, sizeof text, "%s", whole);
    free(whole);
    return text;
}

Path with_backslashes(const char *path) {
    Path spelt = file_real_path(path);
    for (char *slash = strchr(spelt.text, '/'); slash; slash = strchr(slash, '/'))
        *slash = '\\';
    return spelt;
}

const Run *in_cmd(int status, const char *format, ...) {
    static Run run;
    char command[PATH_SIZE], arguments[PATH_SIZE + 16];
    va_list args;
    va_start(args, format);
    vsnprintf(command, sizeof command, format, args);
    va_end(args);
    snprintf(arguments, sizeof arguments, "/s /c \"%s\"", command);
    Path usual = path_of(getenv("PATH"));
    Path folder = path_with_ending(with_backslashes("Z:" BINARY_DIR).text, ";");
    setenv("PATH", path_with_ending(folder.text, usual.text).text, true);
    program_start(TO_FILES, "cmd.exe", arguments);
    setenv("PATH", usual.text, true);
    run.status = (int)program_await_exit();
    snprintf(run.out, sizeof run.out, "%s", text_of_file("stdout"));
    snprintf(run.err, sizeof run.err, "%s", text_of_file("stderr"));
    if (run.status != status)
        fail_at(__FILE__, __LINE__, "exit %d, not %d: %s\n%s", run.status, status, command,
                run.err);
    return &run;
}

void assert_same_as_linux(const char *arguments) {
    shell(0,
          "rm -rf linux windows && mkdir linux windows && (cd linux && '%s' %s >out 2>err) && "
          "(cd windows && terramorph %s >out 2>err); status=$?; "
          "diff -r linux windows >&2 && cat linux/err >&2 && exit $status",
          NATIVE, arguments, arguments);
}

static double draft_bytes(void) {
    return strtod(shell(0, "du -bc out/.terramorph-*.part | tail -n 1")->out, NULL);
}

void assert_interrupt_leaves_nothing(const char *arguments) {
    shell(0, "mkdir -p out && echo old >out/a.mp4");
    program_start(IN_CONSOLE, CONSOLE_PROGRAM, arguments);
    await(draft_bytes() > 0);
    require(GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0));
    assert_int_equal(program_await_exit(), STATUS_CONTROL_C_EXIT);
    assert_string_equal(shell(0, "ls -A out && cat out/a.mp4")->out, "a.mp4\nold\n");
}
