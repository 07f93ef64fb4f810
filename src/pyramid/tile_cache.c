// It has a few hundred tiles, so a plain list is quick enough to search.
#include "pyramid/tile_cache.h"

#include "base/memory.h"
#include "platform/threads.h"

typedef struct {
    TileKey key;
    Tile *tile;
    int holders;
    uint64_t last_used;
} Entry;

struct TileCache {
    Lock lock;
    Entry *entries;
    size_t count, capacity;
    size_t idle_bytes, most_idle_bytes; // of the tiles that nobody holds
    uint64_t uses;
};

TileCache *tile_cache_create(size_t idle_bytes, Error *error) {
    TileCache *cache = allocate(1, sizeof *cache, error);
    if (cache)
        *cache = (TileCache){.lock = LOCK_INITIALISER, .most_idle_bytes = idle_bytes};
    return cache;
}

void tile_cache_free(TileCache *cache) {
    if (!cache)
        return;
    for (size_t i = 0; i < cache->count; i++)
        tile_free(cache->entries[i].tile);
    free(cache->entries);
    free(cache);
}

static const Tile *hold(TileCache *cache, TileKey key) {
    for (size_t i = 0; i < cache->count; i++) {
        Entry *entry = &cache->entries[i];
        if (!tile_key_same(entry->key, key))
            continue;
        if (entry->holders++ == 0)
            cache->idle_bytes -= entry->tile->bytes;
        return entry->tile;
    }
    return NULL;
}

const Tile *tile_cache_hold(TileCache *cache, TileKey key) {
    lock_take(&cache->lock);
    const Tile *tile = hold(cache, key);
    lock_release(&cache->lock);
    return tile;
}

static void drop(TileCache *cache, Entry *entry) {
    cache->idle_bytes -= entry->tile->bytes;
    tile_free(entry->tile);
    *entry = cache->entries[--cache->count];
}

static void drop_oldest_idle(TileCache *cache) {
    size_t oldest = 0;
    for (size_t i = 1; i < cache->count; i++) {
        const Entry *entry = &cache->entries[i], *best = &cache->entries[oldest];
        if (entry->holders == 0 && (best->holders > 0 || entry->last_used < best->last_used))
            oldest = i;
    }
    drop(cache, &cache->entries[oldest]);
}

// Room is made only here, so a tile that was just let go stays until another comes.
const Tile *tile_cache_add(TileCache *cache, TileKey key, Tile *tile, Error *error) {
    lock_take(&cache->lock);
    const Tile *held = hold(cache, key);
    while (cache->idle_bytes > cache->most_idle_bytes)
        drop_oldest_idle(cache);
    if (!held &&
        reserve(&cache->entries, &cache->capacity, cache->count + 1, sizeof(Entry), error)) {
        cache->entries[cache->count++] = (Entry){.key = key, .tile = tile, .holders = 1};
        held = tile;
    }
    lock_release(&cache->lock);
    if (held != tile)
        tile_free(tile);
    return held;
}

static Entry *let_go(TileCache *cache, const Tile *tile) {
    Entry *entry = cache->entries;
    while (entry->tile != tile)
        entry++;
    entry->last_used = ++cache->uses;
    if (--entry->holders == 0)
        cache->idle_bytes += tile->bytes;
    return entry;
}

void tile_cache_release(TileCache *cache, const Tile *tile) {
    lock_take(&cache->lock);
    let_go(cache, tile);
    lock_release(&cache->lock);
}

void tile_cache_discard(TileCache *cache, const Tile *tile) {
    lock_take(&cache->lock);
    Entry *entry = let_go(cache, tile);
    if (entry->holders == 0)
        drop(cache, entry);
    lock_release(&cache->lock);
}
