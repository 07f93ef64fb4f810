#include "render/lod/pages.h"

#include "base/memory.h"

void pages_clear(Pages *pages) {
    pages->count = 0;
    pages->asked_for = 0;
    memset(pages->recent, 0, sizeof pages->recent);
}

void pages_free(Pages *pages) {
    for (size_t i = 0; i < pages->allocated; i++)
        free(pages->items[i]);
    free(pages->items);
    *pages = (Pages){0};
}

NodePage *pages_search(Pages *pages, TileId id) {
    for (size_t i = 0; i < pages->count; i++)
        if (tile_same(pages->items[i]->id, id)) {
            pages->recent[id.level] = pages->items[i];
            return pages->items[i];
        }
    return NULL;
}

NodePage *pages_add(Pages *pages, TileId id, Error *error) {
    if (pages->count == pages->allocated) {
        if (!reserve(&pages->items, &pages->capacity, pages->count + 1, sizeof(NodePage *), error))
            return NULL;
        pages->items[pages->count] = allocate(1, sizeof(NodePage), error);
        if (!pages->items[pages->count])
            return NULL;
        pages->allocated++;
    }
    NodePage *page = pages->items[pages->count++];
    memset(page, 0, sizeof *page);
    page->id = id;
    return page;
}

bool pages_ask_for(Pages *pages, NodePage *page, Fetcher *fetcher, const int maps[2],
                   bool must_wait, Error *error) {
    pages->asked_for += !page->was_asked_for;
    page->was_asked_for = true;
    const Tile *tiles[2];
    for (int i = 0; i < 2; i++)
        if (!fetcher_hold(fetcher, (TileKey){.map = maps[i], .id = page->id}, must_wait, &tiles[i],
                          error))
            return false;
    const Tile *companion = tiles[0];
    TileKey key = {.map = pages->companion, .id = page->id};
    if (pages->has_companion && !fetcher_hold(fetcher, key, must_wait, &companion, error))
        return false;
    if (tiles[0] && tiles[1] && companion)
        memcpy(page->tiles, tiles, sizeof tiles);
    return true;
}
