// The maps that the window shows, with what it takes to load them again. No GL.
#pragma once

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

// Differs from its stamp if its files have changed.
uint64_t world_stamp_now(const World *world);
