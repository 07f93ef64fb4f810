// Level of detail: which patches to draw so that the picture is within the view's detail of the
// exact surface, and changes smoothly as the camera or the morph moves. It makes no GL call.
#pragma once

#include "render/lod/pages.h"
#include "render/quality.h"
#include "scene/view.h"

enum { SIDE_WEST, SIDE_NORTH, SIDE_EAST, SIDE_SOUTH, SIDE_COUNT };

// The seam of a side that needs none: it lies on the map's border, or within the parent.
#define NO_SEAM (-1.0F)

// One instance of the flat grid. shaders/patch.glsl says what morph and seams do to its vertices.
typedef struct {
    int col, row, stride;    // its first sample, and how many cells each of its own spans
    float morph;             // from 0, the shape of its parent, to 1, its own
    float seams[SIDE_COUNT]; // the morph that it shares with the patch on each side
    float low_m, high_m;     // above the eye
    float near_m, far_m;     // along the view direction
    int level;               // of its node; the stride is 1 << level
    int texture_level; // the coarsest whose texels are within a pixel, and that has its vertices
    bool has_voids;
    bool has_grown; // out of its parent: its morph and its seams are 1
} Patch;

typedef struct {
    NodeId *ids;
    size_t count, capacity;
} NodeList;

// Zero is ready.
typedef struct {
    Patch *patches; // near to far
    size_t count, capacity;
    double detail_px;    // the view's, or more if that would pass the quality's limits
    bool is_settling;    // the next choice will lower it again
    bool is_overflowing; // it is too coarse, since it would take more than the quality's most_pages
    bool has_voids;      // anywhere in the pose; if live, in any map, so that the shaders stay
    Pages pages;
    NodeList seen[MAX_LEVELS]; // the nodes that have an excess
} Lod;

// What to choose patches for.
typedef struct {
    const View *view;
    Region part; // of the view's picture, in pixels
    const Quality *quality;
} Shot;

// Where tiles are missing, it chooses coarser patches, and the fetcher notes what it missed.
bool lod_select(Lod *lod, Fetcher *fetcher, const Shot *shot, Error *error);
void lod_free(Lod *lod);

// The tile of a level under a patch. Any level from texture_level to the patch's own has it whole.
static inline TileId patch_tile(const Patch *patch, int level) {
    return tile_over(level, patch->col, patch->row);
}

static inline size_t lod_triangles(const Lod *lod) {
    return lod->count * 2 * PATCH_CELLS * PATCH_CELLS;
}
