// Allocation that fails with a message.
#pragma once

#include <stdlib.h>

#include "base/error.h"

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Zeroed memory for free(), or NULL with the error set.
void *allocate(size_t count, size_t item_size, Error *error);

// Makes room for `needed` items in a growing array, given the address of its pointer. On failure
// the array is left as it was.
bool reserve(void *array_address, size_t *capacity, size_t needed, size_t item_size, Error *error);
