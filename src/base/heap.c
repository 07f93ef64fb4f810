// A binary max-heap in an array: the children of item i are 2i + 1 and 2i + 2.
#include "base/heap.h"

#include "base/memory.h"

// Puts an item in the gap at `at`, or as far above it as its key belongs.
static void sift_up(Heap *heap, size_t at, HeapItem item) {
    while (at > 0) {
        size_t parent = (at - 1) / 2;
        if (!(heap->items[parent].key < item.key))
            break;
        heap->items[at] = heap->items[parent];
        at = parent;
    }
    heap->items[at] = item;
}

bool heap_push(Heap *heap, HeapItem item, Error *error) {
    if (!reserve(&heap->items, &heap->capacity, heap->count + 1, sizeof item, error))
        return false;
    sift_up(heap, heap->count++, item);
    return true;
}

// Bottom-up deletion: the gap sinks to a leaf and the last item rises from there, which mispredicts
// less than sinking the item.
HeapItem heap_pop(Heap *heap) {
    HeapItem top = heap->items[0];
    HeapItem last = heap->items[--heap->count];
    size_t gap = 0;
    for (size_t child = 1; child < heap->count; child = 2 * gap + 1) {
        bool is_right_larger =
            child + 1 < heap->count && heap->items[child + 1].key > heap->items[child].key;
        child += is_right_larger; // with no branch
        heap->items[gap] = heap->items[child];
        gap = child;
    }
    sift_up(heap, gap, last);
    return top;
}

void heap_free(Heap *heap) {
    free(heap->items);
    *heap = (Heap){0};
}
