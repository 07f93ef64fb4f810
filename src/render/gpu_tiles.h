// The tiles that are on the GPU, and which of them each patch of a frame is drawn from.
#pragma once

#include "render/gl.h"
#include "render/lod/lod.h"

typedef struct {
    TileKey key;
    Region texels;
    GLuint heights, slopes;
    GLuint voids;        // 0 if it has none
    GLuint change;       // 0 until it is asked for
    MapPair compared;    // the maps that it is between
    GLuint change_voids; // of those, if they have any and are not this map and the one before
    size_t bytes;
    unsigned last_frame; // that needed it
} GpuTile;

// One tile of each of the pose's maps.
typedef struct {
    TileId id;
    bool is_whole; // both are on the GPU
    GpuTile maps[2];
} TilePair;

// Zero is ready. It serves one terrain.
typedef struct {
    GpuTile *tiles;
    size_t count, capacity;
    size_t bytes;
    unsigned frame;
    size_t room;            // for tiles, once the GPU's memory has run short; until then 0
    double uploads_until_s; // after which coarser tiles stand in, where there are any
    bool wants_change;      // then the second tile of a pair is not whole without its change
    MapPair compared;       // the maps that this is between, which need not be in the pose

    // Of the last gpu_tiles_assign.
    bool has_uploaded, is_behind; // it did, and it ran out of time
    TilePair *pairs;
    size_t pair_count, pair_capacity;
    uint32_t *pair_of_patch;
    size_t patch_capacity;
} GpuTiles;

// Gives each patch the finest pair that it wants and that is at hand, and uploads any that is new.
// The fetcher notes what it missed.
bool gpu_tiles_assign(GpuTiles *gpu, const Lod *lod, Fetcher *fetcher, const Pose *pose,
                      const Quality *quality, Error *error);

// Uploads another map's tiles for those pairs, as far as they are at hand and there is time and
// room.
bool gpu_tiles_prefetch(GpuTiles *gpu, Fetcher *fetcher, int map, Error *error);

// Tiles that the frame did not need may then be dropped.
void gpu_tiles_end_frame(GpuTiles *gpu);

// After the GPU's memory ran short: drops some, and holds fewer from now on. The frame must be
// planned again. False if there are none to spare.
bool gpu_tiles_give_way(GpuTiles *gpu);

void gpu_tiles_free(GpuTiles *gpu);
