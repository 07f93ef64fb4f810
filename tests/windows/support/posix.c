#include <sys/statvfs.h>

#include "base/text.h"
#include "program.h"

int setenv(const char *name, const char *value, int replaces) {
    if (!replaces && getenv(name))
        return 0;
    return _putenv_s(strcmp(name, "TMPDIR") == 0 ? "TMP" : name, value);
}

int unsetenv(const char *name) {
    return setenv(name, "", 1);
}

// A process's id is only unique in its own wine prefix.
char *mkdtemp(char *pattern) {
    char *letters = strstr(pattern, "XXXXXX");
    for (DWORD number = GetCurrentProcessId() << 8;; number++) {
        snprintf(letters, sizeof "XXXXXX", "%06lx", number & 0xFFFFFF);
        if (CreateDirectoryA(pattern, NULL))
            return pattern;
        if (GetLastError() != ERROR_ALREADY_EXISTS)
            return NULL;
    }
}

int statvfs(const char *path, struct statvfs *disk) {
    ULARGE_INTEGER room;
    if (!GetDiskFreeSpaceExA(path, &room, NULL, NULL))
        return -1;
    *disk = (struct statvfs){.f_bavail = room.QuadPart, .f_frsize = 1};
    return 0;
}
