// A test's shell is the host's, through the call that wine exports for that. On its PATH,
// `terramorph` is the Windows program. Tests run on drive Z, which is the host's root.
#include "base/text.h"
#include "program.h"

typedef LONG WINAPI SpawnOnHost(char *const *arguments, int waits);

static int run_on_host(char *line) {
    FARPROC found = GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
    require(found);
    return ((SpawnOnHost *)(void (*)(void))found)((char *[]){"/bin/sh", "-c", line, NULL}, true);
}

static void collect(const char *path, char *text) {
    FILE *file = fopen(path, "rb");
    require(file);
    text[fread(text, 1, CAPTURE_SIZE - 1, file)] = '\0';
    fclose(file);
    require(remove(path) == 0);
}

const Run *shell(int status, const char *format, ...) {
    static Run run;
    char command[4096], line[4 * PATH_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(command, sizeof command, format, args);
    va_end(args);

    char folder[] = "/tmp/terramorph-said-XXXXXX";
    require(mkdtemp(folder));
    Path out = path_join(folder, "out"), err = path_join(folder, "err");
    snprintf(line, sizeof line,
             "unset WINELOADERNOEXEC WINESERVERSOCKET; PATH='%s':$PATH; exec </dev/null >%s 2>%s; "
             "cd '%s' || exit; %s",
             BINARY_DIR "/tests/windows/bin", out.text, err.text,
             file_real_path(".").text + strlen("Z:"), command);
    run.status = run_on_host(line);
    collect(out.text, run.out);
    collect(err.text, run.err);
    RemoveDirectoryA(folder);
    if (status != ANY_STATUS && run.status != status)
        fail_at(__FILE__, __LINE__, "exit %d, not %d: %s\n%s", run.status, status, command,
                run.err);
    return &run;
}
