// A priority queue that gives the largest key first.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

typedef struct {
    float key;
    int32_t value;
} HeapItem;

// Zero is empty.
typedef struct {
    HeapItem *items;
    size_t count, capacity;
} Heap;

bool heap_push(Heap *heap, HeapItem item, Error *error);

// It must not be empty.
HeapItem heap_pop(Heap *heap);

void heap_free(Heap *heap);
