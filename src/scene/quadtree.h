// What level of detail needs to know of each part of each map. Measured once; morphing is linear,
// so blending these figures gives bounds for any pose.
//
// A node of level L covers PATCH_CELLS << L cells each way, and is drawn as one patch that takes
// every (1 << L)th sample. Vertices that would lie past the last column or row stop there.
#pragma once

#include "terrain/terrain.h"

enum { PATCH_CELLS = 4, MAX_LEVELS = 16 };

// A node's error is at least this many times its children's, which leaves them time to morph in.
#define ERROR_GROWTH 1.25F

typedef struct {
    float low_m, high_m;
    float error_m; // the most that the patch lies above or below any sample in or just around it
} Node;

enum { COVERS_GROUND = 1, COVERS_VOID = 2 };

typedef struct {
    int level, col, row; // counted in nodes of that level
} NodeId;

typedef struct {
    int level_count; // the last has one node
    struct {
        int cols, rows;
        size_t first;
    } levels[MAX_LEVELS];
    size_t node_count;
    size_t ragged_leaves; // those that cover both ground and void
    Node *nodes[MAX_MAPS];
    uint8_t *covers; // COVERS_ bits, shared by all the maps
} Quadtree;

// Whether or not it succeeds, call quadtree_free.
bool quadtree_build(Quadtree *tree, const Terrain *terrain, Error *error);
void quadtree_free(Quadtree *tree);

static inline bool quadtree_has(const Quadtree *tree, NodeId id) {
    return id.col >= 0 && id.row >= 0 && id.col < tree->levels[id.level].cols &&
           id.row < tree->levels[id.level].rows;
}

static inline size_t quadtree_index(const Quadtree *tree, NodeId id) {
    return tree->levels[id.level].first + index_of(id.col, id.row, tree->levels[id.level].cols);
}

// Whether the ground may end in the node: at the map's border, or at a void.
static inline bool quadtree_is_on_rim(const Quadtree *tree, NodeId id) {
    return id.col == 0 || id.row == 0 || id.col == tree->levels[id.level].cols - 1 ||
           id.row == tree->levels[id.level].rows - 1 ||
           (tree->covers[quadtree_index(tree, id)] & COVERS_VOID);
}

static inline NodeId node_parent(NodeId id) {
    return (NodeId){id.level + 1, id.col / 2, id.row / 2};
}

// Children 0 to 3: bit 0 is east and bit 1 is south.
static inline NodeId node_child(NodeId id, int child) {
    return (NodeId){id.level - 1, 2 * id.col + (child & 1), 2 * id.row + (child >> 1)};
}
