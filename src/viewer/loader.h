// Loads a world on a worker, and notices when its files change.
#pragma once

#include "platform/threads.h"
#include "viewer/world.h"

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
