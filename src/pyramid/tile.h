// A square of one level of one map, as drawing needs it: textures, and the nodes of the quadtree.
//
// A node of level L covers PATCH_CELLS cells of that level each way, and is drawn as one patch.
// Morphing is linear, so blending the figures of two maps' nodes gives bounds for any pose.
#pragma once

#include "pyramid/block.h"
#include "terrain/surface.h"

enum {
    TILE_CELLS = 256,
    TILE_NODES = TILE_CELLS / PATCH_CELLS,
    SLOPE_MIPMAPS = 5,
    TILE_APRON = 1 << (SLOPE_MIPMAPS - 1), // texels beyond its cells: one of the last mipmap
    MOST_TILE_SIDE = TILE_CELLS + 2 * TILE_APRON
};

// Each is counted in its own kind, of that level.
typedef struct {
    int level, col, row;
} TileId;

typedef struct {
    int level, col, row;
} NodeId;

typedef struct {
    int map;
    TileId id;
} TileKey;

typedef struct {
    Bounds bounds;
    float error_m; // the most that the patch lies above or below any sample in or just around it
} Node;

typedef struct {
    uint16_t east, south; // half floats
} SlopeTexel;

typedef struct {
    Region texels;  // in samples of the level. Beyond the grid they repeat its edge
    float *heights; // as terrain_read gives them, with a filler in voids
    float *means;   // as a Block has them; NULL at level 0
    uint8_t *voids; // VOID_ bits; NULL if there are none
    SlopeTexel *slopes[SLOPE_MIPMAPS]; // rise per metre, times tile_slope_scale
    Node nodes[TILE_NODES * TILE_NODES];
    size_t bytes;
} Tile;

// The samples of its level that a tile is made from.
Region tile_samples(const Grid *grid, TileId id);

// From a block of those. For tile_free.
Tile *tile_create(const Terrain *terrain, TileId id, const Block *block, Error *error);
void tile_free(Tile *tile);

// It puts the steepest possible slope near the top of a half float's range.
double tile_slope_scale(const Terrain *terrain);

static inline bool tile_same(TileId a, TileId b) {
    return a.level == b.level && a.col == b.col && a.row == b.row;
}

static inline bool tile_key_same(TileKey a, TileKey b) {
    return a.map == b.map && tile_same(a.id, b.id);
}

// The tile of a level that has the cell south-east of a sample of the grid.
static inline TileId tile_over(int level, int col, int row) {
    return (TileId){level, (col >> level) / TILE_CELLS, (row >> level) / TILE_CELLS};
}

// Where a sample of the grid is among the texels. It must be one of the tile's level.
static inline size_t tile_texel(const Tile *tile, int level, int col, int row) {
    int stride = 1 << level;
    return index_of(divide_up(col, stride) - tile->texels.col,
                    divide_up(row, stride) - tile->texels.row, tile->texels.cols);
}

// The node of a level that has the cell south-east of a sample of the grid.
static inline NodeId node_over(int level, int col, int row) {
    return (NodeId){level, (col >> level) / PATCH_CELLS, (row >> level) / PATCH_CELLS};
}

static inline TileId node_tile(NodeId id) {
    return (TileId){id.level, id.col / TILE_NODES, id.row / TILE_NODES};
}

// Its place among its tile's nodes. Siblings lie together, since they are read together.
static inline size_t node_index(NodeId id) {
    unsigned col = (unsigned)id.col % TILE_NODES, row = (unsigned)id.row % TILE_NODES;
    return (row / 2 * (TILE_NODES / 2) + col / 2) * 4 + row % 2 * 2 + col % 2;
}

static inline NodeId node_parent(NodeId id) {
    return (NodeId){id.level + 1, id.col / 2, id.row / 2};
}

// Children 0 to 3: bit 0 is east and bit 1 is south.
static inline NodeId node_child(NodeId id, int child) {
    return (NodeId){id.level - 1, 2 * id.col + (child & 1), 2 * id.row + (child >> 1)};
}

// The child on a point's side of both dividing lines. From there, the children `first ^ 0` to
// `first ^ 3` are in order from near to far: none can hide one before it.
static inline int node_nearest_child(const Grid *grid, NodeId id, Vec3 point) {
    double half = PATCH_CELLS << (id.level - 1);
    bool is_east = grid_col(grid, point.x) > (2 * id.col + 1) * half;
    bool is_south = grid_row(grid, point.z) > (2 * id.row + 1) * half;
    return is_east + 2 * is_south;
}

// Whether the grid reaches it.
static inline bool node_exists(const Grid *grid, NodeId id) {
    int span = PATCH_CELLS << id.level;
    return id.col >= 0 && id.row >= 0 && id.col * span < grid->cols - 1 &&
           id.row * span < grid->rows - 1;
}

// The samples of the grid that it covers, border included.
static inline Region node_samples(const Grid *grid, NodeId id) {
    int span = PATCH_CELLS << id.level;
    return (Region){.col = id.col * span,
                    .row = id.row * span,
                    .cols = min_int(span + 1, grid->cols - id.col * span),
                    .rows = min_int(span + 1, grid->rows - id.row * span)};
}

typedef struct {
    bool has_ground; // perhaps; if not, there is no box
    bool has_voids;
    Box box; // in the world
    double error_m;
} PosedNode;

// A node in a pose, from its tile of each of the pose's maps.
static inline PosedNode node_in_pose(const Surface *surface, const Tile *const tiles[2],
                                     NodeId id) {
    const Node *a = &tiles[0]->nodes[node_index(id)];
    const Node *b = &tiles[1]->nodes[node_index(id)];
    if (!(a->bounds.covers & b->bounds.covers & COVERS_GROUND))
        return (PosedNode){.has_voids = true};
    const Grid *grid = &surface->terrain->grid;
    const double *weights = surface->pose.weights;
    Region samples = node_samples(grid, id);
    Vec3 low = {grid_x(grid, samples.col), surface_blend(surface, a->bounds.low, b->bounds.low),
                grid_z(grid, samples.row)};
    Vec3 high = {grid_x(grid, samples.col + samples.cols - 1),
                 surface_blend(surface, a->bounds.high, b->bounds.high),
                 grid_z(grid, samples.row + samples.rows - 1)};
    return (PosedNode){.has_ground = true,
                       .has_voids = (a->bounds.covers | b->bounds.covers) & COVERS_VOID,
                       .box = {.low = low, .high = high},
                       .error_m = weights[0] * a->error_m + weights[1] * b->error_m};
}
