#include "app/world.h"

#include "base/memory.h"

static uint64_t stamp_of(const Paths *paths) {
    uint64_t sum = 0;
    for (int i = 0; i < paths->count; i++) {
        FileStamp stamp = file_stamp(paths->items[i]);
        const uint64_t parts[] = {stamp.device, stamp.inode, stamp.size, stamp.modified_ns};
        for (int k = 0; k < COUNT_OF(parts); k++)
            sum = (sum + parts[k]) * 0x9E3779B97F4A7C15U;
    }
    return sum;
}

static uint64_t stamp_of_named(const World *world) {
    return stamp_of(&world->recipe.maps) + 3 * stamp_of(&world->recipe.textures);
}

// Sidecars and the tiles of a mosaic are among them. They are known only once they have been read.
static uint64_t stamp_of_found(const World *world) {
    return 4 * stamp_of(&world->scenery.files);
}

World *world_create(const Recipe *recipe, Error *error) {
    World *world = allocate(1, sizeof *world, error);
    if (!world)
        return NULL;
    world->recipe =
        (Recipe){.options = recipe->options, .largest_texture = recipe->largest_texture};
    if (paths_add_all(&world->recipe.maps, &recipe->maps, error) &&
        paths_add_all(&world->recipe.textures, &recipe->textures, error))
        return world;
    world_free(world);
    return NULL;
}

void world_free(World *world) {
    if (!world)
        return;
    scenery_free(&world->scenery);
    terrain_free(&world->terrain);
    notices_free(&world->notices);
    paths_free(&world->recipe.maps);
    paths_free(&world->recipe.textures);
    free(world);
}

bool world_read(World *world) {
    world->stamp = stamp_of_named(world);
    return terrain_load(&world->terrain, &world->recipe.maps, &world->recipe.options,
                        &world->notices, &world->error);
}

bool world_prepare(World *world) {
    bool ok = scenery_build(&world->scenery, &world->terrain, &world->recipe.textures,
                            world->recipe.largest_texture, &world->notices, &world->error);
    world->stamp += stamp_of_found(world);
    return ok;
}

static void load(void *context) {
    Loader *loader = context;
    loader->succeeded = world_read(loader->loading) && world_prepare(loader->loading);
}

void loader_start(Loader *loader, World *world) {
    loader->loading = world;
    task_start(&loader->task, load, loader);
}

bool loader_sees_change(Loader *loader, const World *current) {
    uint64_t before = loader->last_seen, now = stamp_of_named(current) + stamp_of_found(current);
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
