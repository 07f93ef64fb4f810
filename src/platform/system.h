// Facts about the machine and this process. POSIX.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#include "base/error.h"

// A steady clock.
double system_seconds(void);

// The time since this process started. On Linux that includes loading its libraries.
double system_process_seconds(void);

// The most bytes that this process has had in memory at once, or NaN if that is not known.
double system_peak_memory(void);

// Tells the allocator to keep freed blocks. A software renderer frees and allocates megabytes in
// every frame, and would otherwise fault them all in again.
void system_keep_freed_memory(void);

// Raises the limit on open files as far as it goes. A row of a mosaic may cross hundreds of tiles.
void system_allow_many_files(void);

// The cores that this process may use, or TERRAMORPH_THREADS if that is set.
int system_threads(void);

// The bytes that could still be allocated and used, or infinity if that cannot be told.
double system_available_memory(void);

bool system_is_terminal(FILE *file);

// As `allocate`, for a block of many megabytes. It asks for huge pages, which makes filling the
// block several times cheaper.
void *allocate_large(size_t count, size_t item_size, Error *error);
