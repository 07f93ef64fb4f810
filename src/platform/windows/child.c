// The program runs in a job, so that it and any that it starts end with this process, however that
// ends. Package managers put a small launcher on the PATH, which starts the real one.
#include "platform/child.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "platform/file.h"
#include "platform/shell.h"
#include "platform/threads.h"
#include "platform/windows/win32.h"

enum { LONGEST_LINE = 32767, PIPE_BYTES = 1 << 20, MOST_WAITS = 200, WAIT_MS = 10 };

static Lock running_lock = LOCK_INITIALISER;
static HANDLE running, job; // NULL if there is none

// CreateProcess and SearchPath would look in the current folder, where a download may lie. Only an
// .exe will do: a .bat or .cmd would have its arguments read by cmd.
static bool find_on_path(const char *name, Path *program) {
    const char *folders = getenv("PATH");
    while (folders && *folders) {
        size_t length = strcspn(folders, ";");
        bool is_quoted = length >= 2 && *folders == '"';
        Path folder;
        snprintf(folder.text, sizeof folder.text, "%.*s", (int)length - 2 * is_quoted,
                 folders + is_quoted);
        folder = path_from_user(folder.text);
        *program = path_with_ending(path_join(folder.text, name).text, ".exe");
        if (path_is_absolute(folder.text) && file_exists(program->text))
            return true;
        folders += length + (folders[length] == ';');
    }
    return false;
}

// Zero is empty.
typedef struct {
    char text[LONGEST_LINE];
    size_t length; // which goes on counting when the text is full
    wchar_t wide[LONGEST_LINE];
} Line;

static void put(Line *line, char character, size_t count) {
    for (size_t i = 0; i < count; i++, line->length++)
        if (line->length < LONGEST_LINE)
            line->text[line->length] = character;
}

// The reverse of CommandLineToArgvW: backslashes stand for themselves, except before a quote.
static void put_word(Line *line, const char *word) {
    size_t backslashes = 0;
    put(line, '"', 1);
    for (; *word; word++) {
        if (*word == '"')
            put(line, '\\', backslashes + 1);
        put(line, *word, 1);
        backslashes = *word == '\\' ? backslashes + 1 : 0;
    }
    put(line, '\\', backslashes);
    put(line, '"', 1);
}

static bool fill_line(Line *line, const char *const *arguments) {
    for (; *arguments; arguments++) {
        put_word(line, *arguments);
        put(line, arguments[1] ? ' ' : '\0', 1);
    }
    SetLastError(ERROR_FILENAME_EXCED_RANGE);
    return line->length <= LONGEST_LINE &&
           MultiByteToWideChar(CP_UTF8, 0, line->text, -1, line->wide, LONGEST_LINE);
}

static HANDLE job_for(HANDLE process) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    HANDLE made = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(made, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(made, process);
    return made;
}

// It gets a hidden console of its own, so that Ctrl-C reaches it only through us, in good order.
// Returns an errno, or 0.
static int spawn(const char *program, wchar_t *line, HANDLE input, HANDLE messages) {
    SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetHandleInformation(messages, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = input,
                            .hStdOutput = messages,
                            .hStdError = messages};
    PROCESS_INFORMATION started;
    int failure = 0;
    lock_take(&running_lock);
    if (CreateProcessW(win32_text(program).text, line, NULL, NULL, TRUE,
                       CREATE_NO_WINDOW | CREATE_SUSPENDED, NULL, NULL, &startup, &started)) {
        running = started.hProcess;
        job = job_for(running);
        ResumeThread(started.hThread);
        CloseHandle(started.hThread);
    } else {
        failure = win32_set_errno();
    }
    lock_release(&running_lock);
    return failure;
}

// Returns an errno, or 0.
static int connect_and_spawn(Child *child, const char *program, wchar_t *line) {
    child->messages = win32_stream(win32_open_temporary(), "w+b");
    if (!child->messages)
        return errno;
    HANDLE read_end, write_end;
    if (!CreatePipe(&read_end, &write_end, NULL, PIPE_BYTES))
        return win32_set_errno();
    child->input = win32_stream(write_end, "wb");
    int failure =
        child->input ? spawn(program, line, read_end, win32_handle_of(child->messages)) : errno;
    CloseHandle(read_end);
    return failure;
}

bool child_start(Child *child, const char *const *arguments, const char *if_missing, Error *error) {
    *child = (Child){.name = arguments[0]};
    Path program;
    if (!find_on_path(child->name, &program))
        return fail(error, "%s", if_missing);
    Line *line = allocate(1, sizeof *line, error);
    if (!line)
        return false;
    int failure = fill_line(line, arguments) ? connect_and_spawn(child, program.text, line->wide)
                                             : win32_set_errno();
    free(line);
    if (failure)
        return fail(error, "cannot start %s: %s", child->name, win32_reason(failure));
    return true;
}

// Call with running_lock held. A draft cannot be removed until all in the job have let go of it,
// and Windows has no call that waits for that.
static void kill_job(void) {
    TerminateJobObject(job, EXIT_FAILURE);
    TerminateProcess(running, EXIT_FAILURE);
    WaitForSingleObject(running, INFINITE);
    JOBOBJECT_BASIC_ACCOUNTING_INFORMATION account;
    for (int waits = 0; waits < MOST_WAITS; waits++) {
        if (!QueryInformationJobObject(job, JobObjectBasicAccountingInformation, &account,
                                       sizeof account, NULL) ||
            account.ActiveProcesses == 0)
            return;
        Sleep(WAIT_MS);
    }
}

// Returns its exit status.
static DWORD reap(void) {
    DWORD status = EXIT_FAILURE;
    lock_take(&running_lock);
    GetExitCodeProcess(running, &status);
    kill_job();
    CloseHandle(running);
    CloseHandle(job);
    running = job = NULL;
    lock_release(&running_lock);
    return status;
}

bool child_finish(Child *child, Error *error) {
    bool is_written = !ferror(child->input);
    bool is_closed = fclose(child->input) == 0;
    child->input = NULL;
    WaitForSingleObject(running, INFINITE);
    DWORD status = reap();
    char said[400] = "";
    if (win32_read_at(win32_handle_of(child->messages), 0, said, sizeof said - 1) > 0)
        return fail(error, "%s failed: %.*s", child->name, (int)strcspn(said, "\r\n"), said);
    if (!is_written || !is_closed || status != 0)
        return fail(error, "%s ended early, with status %lu", child->name, status);
    return true;
}

void child_abandon(Child *child) {
    if (child->input && running)
        reap();
    if (child->input)
        fclose(child->input);
    if (child->messages)
        fclose(child->messages);
    *child = (Child){0};
}

void child_abandon_all(void) {
    lock_take(&running_lock);
    if (running)
        kill_job();
}
