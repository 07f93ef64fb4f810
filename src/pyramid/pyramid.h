// Each map at every level of detail, in tiles that are made when they are asked for. It is for
// drawing and picking; measurements read the terrain itself.
//
// One pass over the maps makes the coarse levels, which are kept (kept.h). A tile of those is read
// back; a finer one is made again from the map.
#pragma once

#include "pyramid/kept.h"
#include "pyramid/tile_cache.h"

// Zero is none. Once it is built, any thread may use it.
typedef struct {
    const Terrain *terrain;
    KeptLevels kept;
    TileCache *cache;
} Pyramid;

// Zero is the default throughout.
typedef struct {
    size_t kept_bytes;  // of memory for the kept levels
    size_t cache_bytes; // for tiles that nobody holds
    Progress *progress;
} PyramidOptions;

// It reads every sample, on all cores. The terrain must outlive it. Whether or not it succeeds,
// call pyramid_free.
bool pyramid_build(Pyramid *pyramid, const Terrain *terrain, const PyramidOptions *options,
                   Error *error);
void pyramid_free(Pyramid *pyramid);

// The node that covers the whole grid.
static inline NodeId pyramid_root(const Pyramid *pyramid) {
    return (NodeId){.level = pyramid->kept.level_count - 1};
}

// Both give a tile to hold until pyramid_release. One makes it if need be; the other gives NULL.
const Tile *pyramid_acquire(const Pyramid *pyramid, TileKey key, Error *error);
const Tile *pyramid_find(const Pyramid *pyramid, TileKey key);
void pyramid_release(const Pyramid *pyramid, const Tile *tile);

// Releases a tile that has been copied, and so need not be cached.
void pyramid_discard(const Pyramid *pyramid, const Tile *tile);

// Fills `out` with a whole level of a map, as terrain_read would.
bool pyramid_read_level(const Pyramid *pyramid, int map, int level, float *out, Error *error);
