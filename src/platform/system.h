// Facts about the machine and this process.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#include "base/paths.h"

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

// The cores that this process may use.
long system_cores(void);

// As many, or TERRAMORPH_THREADS if that is set.
int system_threads(void);

// Has the calling thread give way to others.
void system_lower_thread(void);

// Whether a library that keeps a file open stops other programs from replacing it. If so, it must
// be made to read through platform/file.h.
bool system_holds_open_files(void);

// The folder of data that came with the program. Empty where the libraries have their own.
Path system_data_folder(void);

// What to do if there is no OpenGL 3.3.
extern const char *const SYSTEM_OPENGL_ADVICE;

// The bytes that could still be allocated and used, or infinity if that cannot be told.
double system_available_memory(void);

bool system_is_terminal(FILE *file);

// As `allocate`, for a block of many megabytes. It asks for huge pages, which makes filling the
// block several times cheaper.
void *allocate_large(size_t count, size_t item_size, Error *error);
