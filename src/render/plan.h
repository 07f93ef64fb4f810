// All that is decided before a frame is drawn: its patches, their tiles, its walls and borders.
#pragma once

#include "render/gpu_tiles.h"
#include "render/lod/borders.h"
#include "render/lod/walls.h"
#include "scene/scenery.h"

// It serves one scenery.
typedef struct {
    const Scenery *scenery;
    Fetcher fetcher;
    Lod lod;
    GpuTiles gpu;
    Walls walls;
    Borders borders;
    Pose pose;
    bool is_made;
    bool is_unseen;  // it is made ahead, while another is drawn, so it never stalls
    bool is_loading; // tiles that it wanted are on their way
    bool has_failed; // a progressive plan fetches no more, and makes do with what it has
} Plan;

Plan *plan_create(const Scenery *scenery, Error *error);

// Takes NULL.
void plan_free(Plan *plan);

// It waits for every tile; or if the quality is progressive, for a moment, and then makes do.
bool plan_make(Plan *plan, const Shot *shot, Error *error);

// Starts to fetch what the same plan would need of another map.
bool plan_prefetch(Plan *plan, int map, Error *error);
