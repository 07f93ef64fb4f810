// Level of detail: which patches to draw so that the picture is within --detail of the exact
// surface, and changes smoothly as the camera or the morph moves.
#pragma once

#include "render/quality.h"
#include "scene/scenery.h"
#include "scene/view.h"

enum { SIDE_WEST, SIDE_NORTH, SIDE_EAST, SIDE_SOUTH };

// The seam of a side that needs none: it lies on the map's border, or within the parent.
#define NO_SEAM (-1.0F)

// One instance of the flat grid. shaders/patch.glsl says what morph and seams do to its vertices.
typedef struct {
    int col, row, stride; // its first sample, and how many cells each of its own spans
    float morph;          // from 0, the shape of its parent, to 1, its own
    float seams[4];       // the morph that it shares with the patch on each side
    float near_m, far_m;  // along the view direction

} Patch;

typedef struct {
    NodeId *ids;
    size_t count, capacity;
} NodeList;

// Zero is ready. It serves one scenery.
typedef struct {
    Patch *patches; // near to far
    size_t count, capacity;
    double detail_px; // the view's, or more if that would pass its most_triangles
    bool is_settling; // the next selection will lower it again
    float *excess;    // for each node, its error over the error allowed; 0 unless it is in `seen`
    NodeList seen[MAX_LEVELS];
} Lod;

bool lod_select(Lod *lod, const Scenery *scenery, const View *view, const Quality *quality,
                Error *error);
void lod_free(Lod *lod);

NodeId patch_node(const Patch *patch);

// The height at which a patch is drawn over one of its samples, seams aside.
double patch_height(const Patch *patch, const Surface *surface, int col, int row);

static inline size_t lod_triangles(const Lod *lod) {
    return lod->count * 2 * PATCH_CELLS * PATCH_CELLS;
}
