// Facts about the machine and this process. POSIX.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

// A steady clock.
double system_seconds(void);

// The cores that this process may use, or TERRAMORPH_THREADS if that is set.
int system_threads(void);

// The bytes that could still be allocated and used, or infinity if that cannot be told.
double system_available_memory(void);

bool system_is_terminal(FILE *file);

// A hint that makes filling a large fresh block several times cheaper.
void system_prefer_huge_pages(void *memory, size_t size);
