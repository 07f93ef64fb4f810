// A temporary file with no name, which vanishes when it is closed or the process dies.
#pragma once

#include <stdint.h>

#include "base/error.h"

// Zero is none. Any thread may read and write it.
typedef struct {
    union {
        int descriptor; // on POSIX
        void *handle;   // on Windows
    };
    bool is_open;
} Scratch;

// Whether a file that only saves time may take so much: a quarter of the room that is free, which
// leaves the rest for files that are needed, and for other programs.
bool scratch_can_spare(uint64_t bytes);

// In TMPDIR, else in /var/tmp, which unlike /tmp is seldom held in memory; on Windows, in TMP.
// Errors name the folder.
bool scratch_open(Scratch *scratch, Error *error);
void scratch_close(Scratch *scratch);

bool scratch_write(const Scratch *scratch, uint64_t offset, const void *data, size_t size,
                   Error *error);

// Only what was written may be read.
bool scratch_read(const Scratch *scratch, uint64_t offset, void *data, size_t size, Error *error);
