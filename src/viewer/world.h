// The maps that the window shows, with what it takes to load them again. No GL.
#pragma once

#include "base/log.h"
#include "jobs/project.h"

typedef struct {
    Request recipe;
    Project *project;
    Log log;
    Error error;
    uint64_t stamp; // of its files, as they were when it was read
} World;

// A world with a copy of the recipe and nothing loaded yet.
World *world_create(const Request *recipe, Error *error);
void world_free(World *world);

// The two steps of loading; only the second needs the recipe's largest_texture.
bool world_read(World *world);
bool world_prepare(World *world);

// Differs from its stamp if its files have changed.
uint64_t world_stamp_now(const World *world);
