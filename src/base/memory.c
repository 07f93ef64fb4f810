#include "base/memory.h"

#include <stdint.h>
#include <string.h>

void *allocate(size_t count, size_t item_size, Error *error) {
    void *memory = calloc(count ? count : 1, item_size);
    if (!memory)
        (void)fail_memory(error);
    return memory;
}

bool reserve(void *array_address, size_t *capacity, size_t needed, size_t item_size, Error *error) {
    if (needed <= *capacity)
        return true;
    if (needed > SIZE_MAX / 2 / item_size)
        return fail_memory(error);
    size_t grown = needed + needed / 2;
    void *items; // copied, since the pointer may be of any type
    memcpy(&items, array_address, sizeof items);
    items = realloc(items, grown * item_size);
    if (!items)
        return fail_memory(error);
    memcpy(array_address, &items, sizeof items);
    *capacity = grown;
    return true;
}
