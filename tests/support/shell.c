#include <sys/wait.h>

#include "support.h"

static void collect(FILE *file, char *text) {
    rewind(file);
    text[fread(text, 1, CAPTURE_SIZE - 1, file)] = '\0';
    fclose(file);
}

const Run *shell(int status, const char *format, ...) {
    static Run run;
    char command[4096], line[8192];
    va_list args;
    va_start(args, format);
    vsnprintf(command, sizeof command, format, args);
    va_end(args);
    keep_seed(command, strlen(command));

    FILE *out = tmpfile(), *err = tmpfile();
    require(out && err);
    snprintf(line, sizeof line,
             "unset DISPLAY WAYLAND_DISPLAY; PATH='%s':$PATH; exec </dev/null >/dev/fd/%d "
             "2>/dev/fd/%d; %s",
             BINARY_DIR, fileno(out), fileno(err), command);
    int result = system(line);
    run.status = WIFEXITED(result) ? WEXITSTATUS(result) : 128 + WTERMSIG(result);
    collect(out, run.out);
    collect(err, run.err);
    if (status != ANY_STATUS && run.status != status)
        fail_at(__FILE__, __LINE__, "exit %d, not %d: %s\n%s", run.status, status, command,
                run.err);
    return &run;
}
