// As much of POSIX's as the shared tests use.
#pragma once

#include <stdint.h>

struct statvfs {
    uint64_t f_bavail, f_frsize;
};

int statvfs(const char *path, struct statvfs *disk);
