// The tiles that have been made. One that is held stays; of the others, the least recently used are
// dropped when they pass a budget. Any thread may use it.
#pragma once

#include "pyramid/tile.h"

typedef struct TileCache TileCache;

TileCache *tile_cache_create(size_t idle_bytes, Error *error);

// Takes NULL.
void tile_cache_free(TileCache *cache);

// Holds the tile if it is there. Else NULL.
const Tile *tile_cache_hold(TileCache *cache, TileKey key);

// Takes over a new tile and holds it, or its twin if another thread was quicker.
const Tile *tile_cache_add(TileCache *cache, TileKey key, Tile *tile, Error *error);

void tile_cache_release(TileCache *cache, const Tile *tile);

// The same, for a tile that is not expected back. It is dropped at once unless others hold it.
void tile_cache_discard(TileCache *cache, const Tile *tile);
