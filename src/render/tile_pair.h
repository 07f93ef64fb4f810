// One tile of each of two maps, on the GPU. They may be one and the same map.
#pragma once

#include "pyramid/tile.h"
#include "render/gl.h"
#include "scene/view.h"

// Zero until it is asked for.
typedef struct {
    MapPair maps; // that it is between
    GLuint metres;
    GLuint voids; // of those maps, if they have any
} TileChange;

static inline bool tile_change_is_of(const TileChange *change, MapPair maps) {
    return change->metres && map_pair_same(change->maps, maps);
}

// Zero is none.
typedef struct {
    MapPair maps;
    TileId id;
    Region texels;
    GLuint heights[2];
    GLuint voids[2];            // 0 for a tile that has none
    GLuint slopes;              // of both, so that a pixel fetches once
    TileChange change, earlier; // see Growth
} TilePair;

// On failure it is left as none.
bool tile_pair_upload(TilePair *pair, MapPair maps, TileId id, const Tile *const tiles[2],
                      Error *error);

// It takes the place of any that was between other maps.
bool tile_change_upload(TileChange *change, MapPair maps, const Tile *const tiles[2], Error *error);

// A texture of the same kind as a change's, which is 0 all over.
GLuint tile_no_change_create(void);

size_t tile_pair_bytes(const TilePair *pair);
void tile_pair_free(TilePair *pair);

// Where a map of the pair is in its arrays.
static inline int tile_pair_side(const TilePair *pair, int map) {
    return map != pair->maps.before;
}
