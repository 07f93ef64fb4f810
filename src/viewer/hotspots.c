#include "viewer/hotspots.h"

#include "base/memory.h"

void hotspots_begin(Hotspots *hotspots, const Hotspot *hovered) {
    hotspots->hovered = hovered ? hovered->rect : (Rect){0};
    hotspots->count = 0;
}

bool hotspots_add(Hotspots *hotspots, Hotspot hotspot) {
    Error ignored; // the next frame tries again
    if (reserve(&hotspots->items, &hotspots->capacity, hotspots->count + 1, sizeof hotspot,
                &ignored))
        hotspots->items[hotspots->count++] = hotspot;
    Rect a = hotspot.rect, b = hotspots->hovered;
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

const Hotspot *hotspots_at(const Hotspots *hotspots, Point point, bool for_wheel) {
    for (size_t after = hotspots->count; after > 0; after--) {
        const Hotspot *hotspot = &hotspots->items[after - 1];
        if (rect_contains(hotspot->rect, point) && (!for_wheel || hotspot->on_wheel))
            return hotspot;
    }
    return NULL;
}

void hotspots_free(Hotspots *hotspots) {
    free(hotspots->items);
    *hotspots = (Hotspots){0};
}
