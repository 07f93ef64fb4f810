#include "render/gpu_tiles.h"

#include <limits.h>

#include "base/memory.h"
#include "platform/system.h"
#include "pyramid/tile_change.h"

// Past this, tiles that the present frame does not need are dropped, the least recently used first.
static size_t budget_bytes(void) {
    return (size_t)(gl_driver()->is_software ? 128 : 768)
           << 20; // a software renderer uses our own memory
}

static void delete_textures(GpuTile *tile) {
    texture_free(&tile->heights);
    texture_free(&tile->slopes);
    texture_free(&tile->voids);
    texture_free(&tile->change);
    texture_free(&tile->change_voids);
}

// Unless it was needed in the frame given or since. Returns whether it was dropped.
static bool drop_oldest(GpuTiles *gpu, unsigned kept_from) {
    GpuTile *oldest = gpu->tiles;
    for (size_t i = 1; i < gpu->count; i++)
        if (gpu->tiles[i].last_frame < oldest->last_frame)
            oldest = &gpu->tiles[i];
    if (gpu->count == 0 || oldest->last_frame >= kept_from)
        return false;
    gpu->bytes -= oldest->bytes;
    delete_textures(oldest);
    *oldest = gpu->tiles[--gpu->count];
    return true;
}

static void make_room(GpuTiles *gpu) {
    // The last frame's may yet be wanted by this one, so they go only when memory is short.
    while (gpu->bytes > budget_bytes() && drop_oldest(gpu, gpu->frame - 1))
        continue;
    while (gpu->room > 0 && gpu->count >= gpu->room && drop_oldest(gpu, gpu->frame))
        continue;
}

bool gpu_tiles_give_way(GpuTiles *gpu) {
    size_t held = gpu->room > 0 && gpu->room < gpu->count ? gpu->room : gpu->count;
    if (held == 0 || gpu->room == 1)
        return false;
    gpu->room = held > 1 ? held * 3 / 4 : 1;
    while (gpu->count >= gpu->room)
        drop_oldest(gpu, UINT_MAX);
    return true;
}

// The mipmaps lie one after another. Both formats have four bytes a texel.
static GLuint upload_mipmaps(TextureFormat format, Region texels, const void *mipmaps) {
    GLuint texture =
        texture_create(format, texels.cols, texels.rows, GL_LINEAR_MIPMAP_LINEAR, NULL);
    texture_sharpen();
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, SLOPE_MIPMAPS - 1);
    for (int mipmap = 0; mipmap < SLOPE_MIPMAPS; mipmap++) {
        int cols = texels.cols >> mipmap, rows = texels.rows >> mipmap;
        glTexImage2D(GL_TEXTURE_2D, mipmap, format.internal, cols, rows, 0, format.layout,
                     format.type, mipmaps);
        mipmaps = (const uint8_t *)mipmaps + 4 * area_of(cols, rows);
    }
    return texture;
}

static GpuTile *upload(GpuTiles *gpu, TileKey key, const Tile *tile, Error *error) {
    make_room(gpu);
    if (!reserve(&gpu->tiles, &gpu->capacity, gpu->count + 1, sizeof(GpuTile), error))
        return NULL;
    int cols = tile->texels.cols, rows = tile->texels.rows;
    GpuTile made = {.key = key, .texels = tile->texels, .bytes = tile->bytes};
    if (tile->means) // which stay behind
        made.bytes -= area_of(cols, rows) * sizeof *tile->means;
    made.heights = texture_create(FORMAT_R32F, cols, rows, GL_LINEAR, tile->heights);
    made.slopes = upload_mipmaps(FORMAT_RG16F, tile->texels, tile->slopes[0]);
    if (tile->voids)
        made.voids = texture_create(FORMAT_R8UI, cols, rows, GL_NEAREST, tile->voids);
    if (!gl_check(error)) {
        delete_textures(&made);
        return NULL;
    }
    gpu->bytes += made.bytes;
    gpu->tiles[gpu->count] = made;
    return &gpu->tiles[gpu->count++];
}

static GpuTile *find(const GpuTiles *gpu, TileKey key) {
    for (size_t i = 0; i < gpu->count; i++)
        if (tile_key_same(gpu->tiles[i].key, key))
            return &gpu->tiles[i];
    return NULL;
}

static size_t change_bytes(const GpuTile *tile) {
    size_t texels = area_of(tile->texels.cols, tile->texels.rows);
    return (tile->change ? texels * sizeof(float) * 4 / 3 : 0) + (tile->change_voids ? texels : 0);
}

// Those of either tile. The texture stays 0 if there are none.
static bool upload_joint_voids(GLuint *texture, const Tile *const tiles[2], Error *error) {
    if (!tiles[0]->voids && !tiles[1]->voids)
        return true;
    Region texels = tiles[0]->texels;
    size_t count = area_of(texels.cols, texels.rows);
    uint8_t *voids = allocate(count, 1, error);
    if (!voids)
        return false;
    for (int i = 0; i < 2; i++)
        for (size_t texel = 0; tiles[i]->voids && texel < count; texel++)
            voids[texel] |= tiles[i]->voids[texel];
    *texture = texture_create(FORMAT_R8UI, texels.cols, texels.rows, GL_NEAREST, voids);
    free(voids);
    return true;
}

// It takes the place of any that was between other maps.
static bool upload_change(GpuTiles *gpu, GpuTile *second, const Tile *const tiles[2],
                          Error *error) {
    float *mipmaps = tile_change(tiles[0], tiles[1], error);
    if (!mipmaps)
        return false;
    size_t old_bytes = change_bytes(second);
    texture_free(&second->change);
    texture_free(&second->change_voids);
    Region texels = second->texels;
    second->change = upload_mipmaps(FORMAT_R32F, texels, mipmaps);
    free(mipmaps);
    second->compared = gpu->compared;
    MapPair step = {.before = second->key.map - 1, .after = second->key.map};
    bool ok = map_pair_same(gpu->compared, step) ||
              upload_joint_voids(&second->change_voids, tiles, error);
    second->bytes = second->bytes - old_bytes + change_bytes(second);
    gpu->bytes = gpu->bytes - old_bytes + change_bytes(second);
    if (ok && gl_check(error))
        return true;
    second->compared = (MapPair){0}; // which none is, so that it is made again
    return false;
}

// Copies the tile's handles, which stay good for this frame. They are 0 if it is not at hand.
static bool bring(GpuTiles *gpu, Fetcher *fetcher, TileKey key, GpuTile *copy, Error *error) {
    *copy = (GpuTile){0};
    GpuTile *found = find(gpu, key);
    if (!found) {
        const Tile *tile = fetcher_take(fetcher, key);
        if (!tile)
            return true;
        found = upload(gpu, key, tile, error);
        pyramid_discard(fetcher->pyramid, tile);
        if (!found)
            return false;
    }
    found->last_frame = gpu->frame;
    *copy = *found;
    return true;
}

// The index of a pair, which is added if it is new. Patches come in runs, so the search goes back.
static bool find_pair(GpuTiles *gpu, TileId id, size_t *index, Error *error) {
    for (size_t after = gpu->pair_count; after > 0; after--) {
        *index = after - 1;
        if (tile_same(gpu->pairs[*index].id, id))
            return true;
    }
    if (!reserve(&gpu->pairs, &gpu->pair_capacity, gpu->pair_count + 1, sizeof(TilePair), error))
        return false;
    *index = gpu->pair_count++;
    gpu->pairs[*index] = (TilePair){.id = id};
    return true;
}

static bool list_pairs(GpuTiles *gpu, const Lod *lod, int coarser, Error *error) {
    gpu->pair_count = 0;
    for (size_t i = 0; i < lod->count; i++) {
        const Patch *patch = &lod->patches[i];
        size_t index;
        if (!find_pair(gpu,
                       patch_tile(patch, min_int(patch->texture_level + coarser, patch->level)),
                       &index, error))
            return false;
        gpu->pair_of_patch[i] = (uint32_t)index;
    }
    return true;
}

static bool bring_maps(GpuTiles *gpu, Fetcher *fetcher, const Pose *pose, TilePair *pair,
                       Error *error) {
    for (int i = 0; i < 2; i++)
        if (!bring(gpu, fetcher, (TileKey){.map = pose->maps[i], .id = pair->id}, &pair->maps[i],
                   error))
            return false;
    pair->is_whole = pair->maps[0].heights && pair->maps[1].heights;
    return true;
}

// Both tiles must be at hand at once, so neither is uploaded, and so let go, before the other
// comes.
static bool bring_with_change(GpuTiles *gpu, Fetcher *fetcher, const Pose *pose, TilePair *pair,
                              Error *error) {
    const int compared[2] = {gpu->compared.before, gpu->compared.after};
    const Tile *tiles[2];
    for (int i = 0; i < 2; i++)
        tiles[i] = fetcher_take(fetcher, (TileKey){.map = compared[i], .id = pair->id});
    bool ok = true;
    pair->is_whole = false;
    if (tiles[0] && tiles[1])
        ok = bring_maps(gpu, fetcher, pose, pair, error);
    if (ok && pair->is_whole) {
        GpuTile *second = find(gpu, pair->maps[1].key);
        ok = upload_change(gpu, second, tiles, error);
        pair->maps[1] = *second;
    }
    for (int i = 0; i < 2; i++)
        if (tiles[i])
            pyramid_release(fetcher->pyramid, tiles[i]);
    return ok;
}

static bool lacks_change(const GpuTiles *gpu, const GpuTile *second) {
    return gpu->wants_change &&
           !(second && second->change && map_pair_same(second->compared, gpu->compared));
}

static bool bring_pair(GpuTiles *gpu, Fetcher *fetcher, const Pose *pose, TilePair *pair,
                       Error *error) {
    if (lacks_change(gpu, find(gpu, (TileKey){.map = pose->maps[1], .id = pair->id})))
        return bring_with_change(gpu, fetcher, pose, pair, error);
    return bring_maps(gpu, fetcher, pose, pair, error);
}

// The same, but once time is up it uploads nothing more.
static bool bring_in_time(GpuTiles *gpu, Fetcher *fetcher, const Pose *pose, TilePair *pair,
                          Error *error) {
    GpuTile *tiles[2];
    for (int i = 0; i < 2; i++) {
        tiles[i] = find(gpu, (TileKey){.map = pose->maps[i], .id = pair->id});
        if (tiles[i])
            tiles[i]->last_frame = gpu->frame;
    }
    if (tiles[0] && tiles[1] && !lacks_change(gpu, tiles[1])) {
        *pair = (TilePair){.id = pair->id, .is_whole = true, .maps = {*tiles[0], *tiles[1]}};
        return true;
    }
    if (gpu->has_uploaded && system_seconds() > gpu->uploads_until_s) {
        gpu->is_behind = true;
        return true;
    }
    bool ok = bring_pair(gpu, fetcher, pose, pair, error);
    gpu->has_uploaded |= pair->is_whole;
    return ok;
}

// The choice of patches holds the pose's tiles at a patch's own level, but not those of other maps
// that the change is between.
static bool wait_for_change(const GpuTiles *gpu, Fetcher *fetcher, TileId id, Error *error) {
    const int compared[2] = {gpu->compared.before, gpu->compared.after};
    for (int i = 0; i < 2; i++) {
        const Tile *unused;
        TileKey key = {.map = compared[i], .id = id};
        if (!fetcher_hold(fetcher, key, true, &unused, error))
            return false;
    }
    return true;
}

// It ends at the patch's own level at the latest, whose tiles the choice of patches holds.
static bool fall_back(GpuTiles *gpu, const Lod *lod, size_t patch, Fetcher *fetcher,
                      const Pose *pose, Error *error) {
    size_t index = gpu->pair_of_patch[patch];
    while (!gpu->pairs[index].is_whole) {
        TilePair *pair = &gpu->pairs[index];
        if (pair->id.level == lod->patches[patch].level) {
            if (gpu->wants_change && !wait_for_change(gpu, fetcher, pair->id, error))
                return false;
            if (!bring_pair(gpu, fetcher, pose, pair, error))
                return false;
            break;
        }
        size_t known = gpu->pair_count;
        if (!find_pair(gpu, patch_tile(&lod->patches[patch], pair->id.level + 1), &index, error))
            return false;
        if (index >= known && !bring_in_time(gpu, fetcher, pose, &gpu->pairs[index], error))
            return false;
    }
    gpu->pair_of_patch[patch] = (uint32_t)index;
    return true;
}

bool gpu_tiles_assign(GpuTiles *gpu, const Lod *lod, Fetcher *fetcher, const Pose *pose,
                      const Quality *quality, Error *error) {
    if (!reserve(&gpu->pair_of_patch, &gpu->patch_capacity, lod->count, sizeof(uint32_t), error))
        return false;
    for (int coarser = 0; coarser < MAX_LEVELS; coarser++) {
        if (!list_pairs(gpu, lod, coarser, error))
            return false;
        if (quality->most_tiles == 0 || 2 * gpu->pair_count <= quality->most_tiles)
            break;
    }
    gpu->is_behind = gpu->has_uploaded = false;
    for (size_t i = 0; i < gpu->pair_count; i++)
        if (!bring_in_time(gpu, fetcher, pose, &gpu->pairs[i], error))
            return false;
    if (!quality->is_progressive)
        return true; // it is not drawn until nothing is missed
    for (size_t i = 0; i < lod->count; i++)
        if (!fall_back(gpu, lod, i, fetcher, pose, error))
            return false;
    return true;
}

bool gpu_tiles_prefetch(GpuTiles *gpu, Fetcher *fetcher, int map, Error *error) {
    for (size_t i = 0; i < gpu->pair_count; i++) {
        TileKey key = {.map = map, .id = gpu->pairs[i].id};
        if (!find(gpu, key) && (gpu->room > 0 || system_seconds() > gpu->uploads_until_s))
            continue;
        GpuTile unused;
        if (!bring(gpu, fetcher, key, &unused, error))
            return false;
    }
    return true;
}

void gpu_tiles_end_frame(GpuTiles *gpu) {
    gpu->frame++;
}

void gpu_tiles_free(GpuTiles *gpu) {
    for (size_t i = 0; i < gpu->count; i++)
        delete_textures(&gpu->tiles[i]);
    free(gpu->tiles);
    free(gpu->pairs);
    free(gpu->pair_of_patch);
    *gpu = (GpuTiles){0};
}
