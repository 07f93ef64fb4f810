#include "base/heap.h"

#include "base/memory.h"

static void sift_up(Heap *heap, size_t at, HeapItem item) {
    for (; at > 0 && heap->items[(at - 1) / 2].key < item.key; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = item;
}

bool heap_push(Heap *heap, HeapItem item, Error *error) {
    if (!reserve(&heap->items, &heap->capacity, heap->count + 1, sizeof item, error))
        return false;
    sift_up(heap, heap->count++, item);
    return true;
}

// The gap sinks to the bottom and the last item rises from there, which mispredicts less than
// sinking the item.
HeapItem heap_pop(Heap *heap) {
    HeapItem top = heap->items[0], last = heap->items[--heap->count];
    size_t gap = 0;
    for (size_t child = 1; child < heap->count; child = 2 * gap + 1) {
        child += child + 1 < heap->count && heap->items[child + 1].key > heap->items[child].key;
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
