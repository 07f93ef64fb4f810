#include "terrain/terrain.h"

#include "base/memory.h"
#include "platform/threads.h"
#include "terrain/open_maps.h"
#include "terrain/regions.h"

enum { USUAL_BLOCK_COLS = 2048 };

void terrain_free(Terrain *terrain) {
    open_maps_close(terrain->open_maps);
    for (int i = 0; i < MAX_MAPS; i++) {
        free(terrain->held[i]);
        free(terrain->facts[i].path);
        free(terrain->facts[i].name);
    }
    free(terrain->areas.m2);
    free(terrain->georef.crs.wkt);
    paths_free(&terrain->files);
    *terrain = (Terrain){0};
}

Xy terrain_coordinates(const Terrain *terrain, double x, double z) {
    return affine_apply(&terrain->georef.to_map,
                        (Xy){grid_col(&terrain->grid, x), grid_row(&terrain->grid, z)});
}

bool terrain_read(const Terrain *terrain, int map, Region region, float *out, Error *error) {
    Region inside = region_overlap(region, grid_region(&terrain->grid));
    if (terrain->held[map])
        region_copy(terrain->held[map], terrain->grid.cols, inside, out);
    else if (inside.cols > 0 && !open_maps_read(terrain->open_maps, map, inside, out, error))
        return false;
    region_pad(inside, region, out);
    return true;
}

void terrain_peek(const Terrain *terrain, int map, Region region, float *out) {
    Region inside = region_overlap(region, grid_region(&terrain->grid));
    if (terrain->held[map])
        region_copy(terrain->held[map], terrain->grid.cols, inside, out);
    else
        open_maps_peek(terrain->open_maps, map, inside, out);
    region_pad(inside, region, out);
}

bool terrain_check(const Terrain *terrain, Error *error) {
    return !terrain->open_maps || open_maps_check(terrain->open_maps, error);
}

static Blocks blocks_of(const Terrain *terrain) {
    Blocks blocks = {.region = grid_region(&terrain->grid),
                     .cols = terrain->block_cols,
                     .rows = terrain->block_rows};
    if (blocks.cols == 0) {
        blocks.cols = USUAL_BLOCK_COLS;
        blocks.rows = BLOCK_SAMPLES / USUAL_BLOCK_COLS;
    }
    return blocks;
}

int terrain_block_count(const Terrain *terrain) {
    Blocks blocks = blocks_of(terrain);
    return blocks_count(&blocks);
}

Region terrain_block(const Terrain *terrain, int index) {
    Blocks blocks = blocks_of(terrain);
    return blocks_at(&blocks, index);
}

typedef struct {
    const Terrain *terrain;
    int maps[MAX_MAPS]; // that may have voids
    int map_count;
    Progress *progress;
    atomic_ullong voids;
} VoidCount;

// Leaves a void in `any` wherever a map has one.
static bool overlay_voids(const VoidCount *count, Region block, float *any, float *next,
                          Error *error) {
    if (!terrain_read(count->terrain, count->maps[0], block, any, error))
        return false;
    for (int i = 1; i < count->map_count; i++) {
        if (!terrain_read(count->terrain, count->maps[i], block, next, error))
            return false;
        for (size_t at = 0; at < region_samples(block); at++)
            any[at] = isnan(next[at]) ? NAN : any[at];
    }
    return true;
}

static bool count_in_block(void *context, int index, Error *error) {
    VoidCount *count = context;
    Region block = terrain_block(count->terrain, index);
    size_t samples = region_samples(block);
    float *values = allocate(2 * samples, sizeof *values, error);
    if (!values)
        return false;
    bool ok = overlay_voids(count, block, values, values + samples, error);
    count->voids += range_of(values, samples).voids;
    free(values);
    if (!ok)
        return false;
    return progress_advance(count->progress, 1.0 / terrain_block_count(count->terrain), error);
}

bool terrain_count_voids(const Terrain *terrain, uint64_t *voids, Progress *progress,
                         Error *error) {
    VoidCount count = {.terrain = terrain, .progress = progress};
    for (int map = 0; map < terrain->map_count; map++)
        if (terrain->held[map] || open_maps_count_voids(terrain->open_maps, map) > 0)
            count.maps[count.map_count++] = map;
    *voids = 0;
    if (count.map_count == 0)
        return true;
    if (count.map_count == 1 && terrain->open_maps) {
        *voids = open_maps_count_voids(terrain->open_maps, count.maps[0]);
        return true;
    }
    progress_begin(progress, "Counting voids");
    bool ok = parallel_try(terrain_block_count(terrain), count_in_block, &count, error);
    progress_end(progress);
    *voids = count.voids;
    return ok;
}
