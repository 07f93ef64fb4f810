#include "viewer/hotspots.h"

#include "base/memory.h"

void hotspots_begin(Hotspots *hotspots, const Hotspot *hovered) {
    hotspots->hovered = hovered ? hovered->rect : (Rect){0};
    hotspots->next.count = 0;
}

void hotspots_end(Hotspots *hotspots) {
    HotspotList spare = hotspots->shown;
    hotspots->shown = hotspots->next;
    hotspots->next = spare;
}

bool hotspots_add(Hotspots *hotspots, Hotspot hotspot) {
    HotspotList *list = &hotspots->next;
    Error ignored; // the next frame tries again
    if (reserve(&list->items, &list->capacity, list->count + 1, sizeof hotspot, &ignored))
        list->items[list->count++] = hotspot;
    Rect a = hotspot.rect, b = hotspots->hovered;
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

const Hotspot *hotspots_at(const Hotspots *hotspots, Point point, bool for_wheel) {
    for (size_t after = hotspots->shown.count; after > 0; after--) {
        const Hotspot *hotspot = &hotspots->shown.items[after - 1];
        if (rect_contains(hotspot->rect, point) && (!for_wheel || hotspot->on_wheel))
            return hotspot;
    }
    return NULL;
}

void hotspots_free(Hotspots *hotspots) {
    free(hotspots->shown.items);
    free(hotspots->next.items);
    *hotspots = (Hotspots){0};
}
