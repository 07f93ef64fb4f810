#include "viewer/world.h"

#include "base/memory.h"

// A hash of the files' states. `seed` is that of an earlier list, or 0.
static uint64_t stamp_of(const Paths *paths, uint64_t seed) {
    uint64_t sum = seed;
    for (int i = 0; i < paths->count; i++) {
        FileStamp stamp = file_stamp(paths->items[i]);
        const uint64_t parts[] = {stamp.device, stamp.inode, stamp.size, stamp.modified_ns};
        for (int k = 0; k < COUNT_OF(parts); k++)
            sum = (sum + parts[k]) * 0x9E3779B97F4A7C15U;
    }
    return sum;
}

static uint64_t stamp_of_named(const World *world) {
    return stamp_of(&world->recipe.textures, stamp_of(&world->recipe.maps, 0));
}

// Sidecars and the tiles of a mosaic are among them. They are known only once they have been read.
static uint64_t stamp_of_found(const World *world) {
    return stamp_of(&world->project->files, 0);
}

World *world_create(const Request *recipe, Error *error) {
    World *world = allocate(1, sizeof *world, error);
    if (!world)
        return NULL;
    world->recipe = (Request){.load = recipe->load};
    if (paths_add_all(&world->recipe.maps, &recipe->maps, error) &&
        paths_add_all(&world->recipe.textures, &recipe->textures, error))
        return world;
    world_free(world);
    return NULL;
}

void world_free(World *world) {
    if (!world)
        return;
    project_close(world->project);
    notices_free(&world->log.notices);
    paths_free(&world->recipe.maps);
    paths_free(&world->recipe.textures);
    free(world);
}

bool world_read(World *world) {
    world->stamp = stamp_of_named(world);
    world->project = project_open(&world->recipe, &world->log, &world->error);
    return world->project != NULL;
}

bool world_prepare(World *world) {
    bool ok = project_prepare(world->project, &world->log, &world->error);
    for (int pair = 0; ok && pair + 1 < world->project->terrain.map_count; pair++)
        ok = project_change(world->project, pair, &world->log, &world->error);
    world->stamp += stamp_of_found(world);
    return ok;
}

uint64_t world_stamp_now(const World *world) {
    return stamp_of_named(world) + stamp_of_found(world);
}
