// The maps that the window shows, loaded again on a worker when their files change. No GL.
#pragma once

#include "base/threads.h"
#include "scene/scenery.h"
#include "terrain/load.h"

// What to load.
typedef struct {
    Paths maps, textures;
    LoadOptions options;
    int largest_texture;
} Recipe;

typedef struct {
    Recipe recipe;
    Terrain terrain;
    Scenery scenery;
    Notices notices;
    Error error;
    uint64_t stamp; // of its files, as they were when it was read
} World;

// A world with a copy of the recipe and nothing loaded yet.
World *world_create(const Recipe *recipe, Error *error);
void world_free(World *world);

// The two steps of loading; only the second needs the recipe's largest_texture.
bool world_read(World *world);
bool world_prepare(World *world);

// Zero is idle.
typedef struct {
    Task task;
    World *loading;
    bool succeeded;
    uint64_t last_seen, last_tried; // stamps
} Loader;

// Starts to load a world, which the loader then owns. It must be idle.
void loader_start(Loader *loader, World *world);

// Call this a few times a second while the loader is idle. It is true once the world's files have
// changed and then stayed the same from one call to the next.
bool loader_sees_change(Loader *loader, const World *current);

// The world that has finished loading, or has failed to; else NULL. The caller then owns it.
World *loader_take(Loader *loader, bool *succeeded);

void loader_free(Loader *loader);
