#include "viewer/loader.h"

static void load(void *context) {
    Loader *loader = context;
    loader->succeeded = world_read(loader->loading) && world_prepare(loader->loading);
}

void loader_start(Loader *loader, World *world) {
    loader->loading = world;
    task_start(&loader->task, load, loader);
}

bool loader_sees_change(Loader *loader, const World *current) {
    uint64_t before = loader->last_seen, now = world_stamp_now(current);
    loader->last_seen = now;
    if (now != before || now == current->stamp || now == loader->last_tried)
        return false;
    loader->last_tried = now;
    return true;
}

World *loader_take(Loader *loader, bool *succeeded) {
    if (!loader->loading || !loader->task.is_done)
        return NULL;
    task_finish(&loader->task);
    World *world = loader->loading;
    loader->loading = NULL;
    *succeeded = loader->succeeded;
    return world;
}

void loader_free(Loader *loader) {
    task_finish(&loader->task);
    world_free(loader->loading);
    loader->loading = NULL;
}
