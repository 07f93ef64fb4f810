// The pairs of tiles that are on the GPU, and which of them each patch of a frame is drawn from.
#pragma once

#include "render/lod/lod.h"
#include "render/tile_pair.h"

typedef struct {
    TilePair pair;
    unsigned last_frame; // that needed it
} HeldPair;

// Zero is ready. It serves one terrain.
typedef struct {
    HeldPair *held;
    size_t count, capacity;
    size_t bytes;
    size_t room; // for pairs, once the GPU's memory has run short; until then 0
    unsigned frame;
    double uploads_until_s; // after which coarser tiles stand in, where there are any
    bool wants_change;      // then a pair is not whole without its change
    MapPair compared;       // the maps that this is between, which need not be in the pose
    MapPair earlier;        // likewise for its earlier change, unless this is empty; see Growth

    // Of the last gpu_tiles_assign.
    MapPair maps;                 // of all its pairs: the pose's, and perhaps one with no weight
    bool has_uploaded, is_behind; // it did, and it ran out of time
    TilePair *pairs;              // copies, which have only their id unless they are whole
    size_t pair_count, pair_capacity;
    uint32_t *pair_of_patch;
    size_t patch_capacity;
} GpuTiles;

// Before a frame. A pose of one map makes do with the pairs that it was in before.
void gpu_tiles_choose_maps(GpuTiles *gpu, const Pose *pose);

// Gives each patch the finest pair that it wants and that is at hand, and uploads any that is new.
// The fetcher notes what it missed.
bool gpu_tiles_assign(GpuTiles *gpu, const Lod *lod, Fetcher *fetcher, const Quality *quality,
                      Error *error);

// Uploads the same tiles for the step that brings in another map, as far as they are at hand and
// there is time and room.
bool gpu_tiles_prefetch(GpuTiles *gpu, Fetcher *fetcher, const Pose *pose, int map, Error *error);

// Tiles that the frame did not need may then be dropped.
void gpu_tiles_end_frame(GpuTiles *gpu);

// After the GPU's memory ran short: drops some, and holds fewer from now on. The frame must be
// planned again. False if there are none to spare.
bool gpu_tiles_give_way(GpuTiles *gpu);

void gpu_tiles_free(GpuTiles *gpu);
