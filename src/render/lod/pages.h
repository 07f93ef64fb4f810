// The part of the quadtree that one choice of patches has looked at. The whole tree of a vast map
// would not fit in memory, so it comes a tile at a time: a page has a tile's nodes, for both maps
// of the pose, and the choice's own figure for each.
#pragma once

#include "render/lod/fetcher.h"

typedef struct {
    TileId id;
    bool was_asked_for;
    const Tile *tiles[2];                  // NULL unless both are at hand
    float excess[TILE_NODES * TILE_NODES]; // see lod.c
} NodePage;

// Zero is empty.
typedef struct {
    NodePage **items;
    size_t count;     // in use
    size_t allocated; // and those left from earlier choices
    size_t capacity;
    NodePage *recent[MAX_LEVELS]; // nearly always the next to be wanted
    size_t asked_for;
    bool has_companion; // a map outside the pose, whose tiles are drawn with the pose's; so they
    int companion;      // must be at hand too
} Pages;

void pages_clear(Pages *pages);
void pages_free(Pages *pages);

// NULL if there is none yet.
NodePage *pages_search(Pages *pages, TileId id);

static inline NodePage *pages_find(Pages *pages, TileId id) {
    NodePage *recent = pages->recent[id.level];
    return recent && tile_same(recent->id, id) ? recent : pages_search(pages, id);
}

// With every excess at 0.
NodePage *pages_add(Pages *pages, TileId id, Error *error);

// Adds it if there is none yet.
static inline NodePage *pages_open(Pages *pages, TileId id, Error *error) {
    NodePage *page = pages_find(pages, id);
    return page ? page : pages_add(pages, id, error);
}

// Gives the page its tiles, if they are at hand or it must wait for them.
bool pages_ask_for(Pages *pages, NodePage *page, Fetcher *fetcher, const int maps[2],
                   bool must_wait, Error *error);
